package plots

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"lowdim/internal/compute"
)

// axisName returns a name such as "PC 1" for the axis with the given index.
func axisName(axes compute.Axes, axis int) string {
	return strings.TrimSpace(fmt.Sprintf("%s %d", printable(axes.Prefix), axis+1))
}

// axisTitle is axisName with the axis's share, where it has one.
func axisTitle(axes compute.Axes, axis int) string {
	if axis >= len(axes.Shares) || !finite(axes.Shares[axis]) {
		return axisName(axes, axis)
	}
	return fmt.Sprintf("%s (%s of %s)", axisName(axes, axis), percent(axes.Shares[axis]), printable(axes.ShareOf))
}

// percent never rounds a part to nothing or to the whole.
func percent(share float64) string {
	switch p := 100 * share; {
	case 0 < p && p < 0.1:
		return "<0.1%"
	case 99.9 < p && p < 100-1e-9:
		return ">99.9%"
	case 0 < p && p < 1, 99 < p && p <= 99.9:
		return fmt.Sprintf("%.1f%%", p)
	default:
		return fmt.Sprintf("%.0f%%", p)
	}
}

func commas(n int) string { return humanize.Comma(int64(n)) }

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return commas(n) + " " + many
}

func className(labels *compute.Labels, class int) string {
	if class == compute.Unlabelled {
		return "no label"
	}
	return labels.Classes[class]
}

// quote fits a user's name into a sentence.
func quote(name string) string { return "“" + shorten(name, labelType, cardSide) + "”" }

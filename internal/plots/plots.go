// Package plots draws results as gonum/plot figures, in SVG and PNG.
package plots

import (
	"fmt"
	"io"

	"lowdim/internal/compute"
	"lowdim/internal/fault"
)

// Subject is what a chart shows.
type Subject struct {
	// Title heads a standalone chart.
	Title  string
	Result *compute.Result
	// Labels colours the rows. It may be nil.
	Labels *compute.Labels
	// Features names the columns of Result.Loadings.
	Features []string
}

// View is one way to look at a subject.
type View struct {
	// Name identifies the view, and is safe in a URL.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Alt says in words what the picture shows.
	Alt string `json:"alt"`
}

// Format is a kind of image file, named by its extension.
type Format string

// The formats that Render writes.
const (
	SVG Format = "svg"
	PNG Format = "png"
)

// Options says where a chart will be seen. Unless it is Standalone, it is square and transparent.
type Options struct {
	Format Format
	// Dark picks the colours for a dark background.
	Dark bool
	// Standalone adds what a page would supply: the background, the title and the legend.
	Standalone bool
	// Thumbnail leaves out axes and words. It overrides Standalone.
	Thumbnail bool
}

// chart is all that the package knows about one view.
type chart struct {
	name, title string
	suits       func(*compute.Result) bool
	describe    func(Subject) string
	draw        func(*figure, Subject)
	// byClass is set when the colours stand for classes, and so need a legend.
	byClass bool
}

var charts = []chart{
	{
		name: "projection", title: "Projection", describe: describeProjection, draw: drawProjection, byClass: true,
		suits: func(*compute.Result) bool { return true },
	},
	{
		name: "variance", title: "Variance", describe: describeVariance, draw: drawVariance,
		suits: func(r *compute.Result) bool { return len(r.Spectrum) > 0 },
	},
	{
		name: "loadings", title: "Loadings", describe: describeLoadings, draw: drawLoadings,
		suits: func(r *compute.Result) bool { return r.Loadings != nil },
	},
}

// Views lists the views that the parts of the result allow, the projection first.
func Views(s Subject) []View {
	var views []View
	for _, c := range charts {
		if c.suits(s.Result) {
			views = append(views, View{Name: c.name, Title: c.title, Alt: c.describe(s)})
		}
	}
	return views
}

// Render writes the named view. It is safe for concurrent use, and the same arguments give the same bytes.
func Render(w io.Writer, s Subject, view string, o Options) error {
	if o.Format != SVG && o.Format != PNG {
		return fault.New(fault.Invalid, "Charts cannot be drawn as %q. Ask for %s or %s.", o.Format, SVG, PNG)
	}
	for _, c := range charts {
		if c.name != view || !c.suits(s.Result) {
			continue
		}
		f := newFigure(s, c.byClass, o)
		c.draw(f, s)
		if err := f.surface.encode(w); err != nil {
			return fmt.Errorf("write %s chart: %w", view, err)
		}
		return nil
	}
	return fault.New(fault.NotFound, "This result has no chart called %q.", view)
}

// Swatch returns the look that every chart gives a class, which may be compute.Unlabelled:
// its colour as #rrggbb, and its marker as SVG path data to be filled in a viewBox of "-1 -1 2 2".
func Swatch(class int, dark bool) (color, path string) {
	return hex(themeFor(dark).classColor(class)), markerOf(class).pathData(1)
}

package ingest

import (
	"image/color"
	"slices"
	"testing"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

func TestByPositionOverrulesTheIDs(t *testing.T) {
	for byPosition, want := range map[bool][]string{false: {"owl", "elk"}, true: {"elk", "owl"}} {
		got, reading, err := Read(fileOf("id,x\na,1\nb,2\n"), new(fileOf("id,kind\nb,elk\na,owl\n")), Options{ByPosition: byPosition}, DefaultLimits)
		if err != nil || !reading.HasLabels {
			t.Fatalf("the reading is %+v, %v", reading, err)
		}
		kind := got.Columns[len(got.Columns)-1].Text
		if labels := []string{kind.Levels[kind.Codes[0]], kind.Levels[kind.Codes[1]]}; !slices.Equal(labels, want) {
			t.Errorf("by position %v, the labels are %q, want %q", byPosition, labels, want)
		}
	}
}

func TestImageSideSetsTheSize(t *testing.T) {
	file := fileOf(collection(2, ".png", func(int) string { return pngOf(plainImage(400, 200, color.NRGBA{A: 255})) }))
	for side, width := range map[string]int{"": 128, "16": 16, "512": 400} {
		got, _, err := Read(file, nil, Options{ImageSide: side}, DefaultLimits)
		if err != nil || *got.Image != (table.ImageShape{Width: width, Height: width / 2, Channels: 1}) {
			t.Fatalf("side %q gives %+v, %v", side, got, err)
		}
	}
	_, _, err := Read(file, nil, Options{ImageSide: "5000"}, DefaultLimits)
	wantFault(t, err, fault.Invalid, "up to 1024")
}

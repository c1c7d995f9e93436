package ingest

import (
	"archive/zip"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"lowdim/internal/table"
)

// must is for writing to memory, which cannot fail.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func gzipped(content string) string {
	var file strings.Builder
	w := gzip.NewWriter(&file)
	_, err := io.WriteString(w, content)
	must(err)
	must(w.Close())
	return file.String()
}

// zipped takes names and contents in turn.
func zipped(files ...string) string {
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	for file := range slices.Chunk(files, 2) {
		entry, err := w.Create(file[0])
		must(err)
		_, err = io.WriteString(entry, file[1])
		must(err)
	}
	must(w.Close())
	return archive.String()
}

func plainImage(width, height int, c color.Color) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(m, m.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return m
}

func pngOf(m image.Image) string {
	var file strings.Builder
	must(png.Encode(&file, m))
	return file.String()
}

func greyPNG(width int, levels ...uint8) string {
	return pngOf(&image.Gray{Pix: levels, Stride: width, Rect: image.Rect(0, 0, width, len(levels)/width)})
}

func TestWrappedTables(t *testing.T) {
	testReads(t, []readCase{
		{name: "gzip", file: gzipped(clean), want: cleanRead},
		{name: "gzip in parts", file: gzipped(clean[:20]) + gzipped(clean[20:]), want: cleanRead},
		{name: "zip", file: zipped("data/", "", "data/table", clean, "__MACOSX/data/._table", "\x00", ".DS_Store", "\x00"), want: cleanRead},
		{name: "zip with notes", file: zipped("a.csv.gz", gzipped(clean), "notes.txt", "From May"), want: cleanRead, note: "“notes.txt”"},
		{name: "gzipped Parquet", file: gzipped(fixture(t, "pandas.parquet")), want: `x=[1.5 NaN 4] kind=["fox" "owl" ""] tag=[9 2 5]`},
	})
	testRefusals(t, []refusal{
		{name: "two tables", file: zipped("a.csv", clean, "b.csv", clean), phrase: "holds “a.csv” and “b.csv”"},
		{name: "empty", file: zipped(), phrase: "no files"},
		{name: "nested", file: gzipped(gzipped(gzipped(clean))), phrase: "within archives"},
	})
}

func TestImages(t *testing.T) {
	var photo strings.Builder
	must(jpeg.Encode(&photo, plainImage(8, 8, color.Gray{Y: 128}), nil))
	dark, light := greyPNG(2, 0, 10), greyPNG(2, 200, 255)
	testReads(t, []readCase{
		{
			name: "folders", file: zipped("set/cat/a.png", dark, "set/dog/b.png", light, "__MACOSX/set/._a.png", dark, "set/README", "Pets"),
			want: `file=["a.png" "b.png"] folder=["cat" "dog"] V1=[0 200] V2=[10 255]`, note: "“set/README”",
		},
		{name: "repeated names", file: zipped("u/1.png", dark, `v\1.png`, light), want: `file=["u/1.png" "v/1.png"] folder=["u" "v"] V1=[0 200] V2=[10 255]`},
		{
			name: "colour and transparency", file: zipped("a", pngOf(plainImage(1, 1, color.NRGBA{R: 1, G: 2, B: 3, A: 255})), "b", pngOf(plainImage(1, 1, color.Transparent))),
			want: `file=["a" "b"] V1=[1 255] V2=[2 255] V3=[3 255]`,
		},
		{
			name: "different sizes", file: zipped("a.png", dark, "b.jpg", photo.String(), "c.png", light),
			want: `file=["a.png" "b.jpg" "c.png"] V1=[0 128 200] V2=[10 128 255]`, note: "scaled to 2 × 1",
		},
	})
	testRefusals(t, []refusal{{name: "damaged", file: zipped("a.png", dark, "b.png", light[:45]), phrase: "image “b.png”: It is damaged"}})

	large := pngOf(plainImage(400, 200, color.NRGBA{R: 9, A: 255}))
	got := mustRead(t, zipped("u/a.png", large, "v/b.png", large), Options{})
	if want := (table.ImageShape{Width: 128, Height: 64, Channels: 3}); *got.Image != want || !got.SharedUnit || got.LikelyLabel() != "folder" {
		t.Errorf("shape = %v, shared unit = %v, label = %q", got.Image, got.SharedUnit, got.LikelyLabel())
	}
}

const prose = "The fox ran off, and we lost it.\nAn owl called twice at dusk.\n\n\"Look,\" she said, \"there it is\"\n"

func TestDocuments(t *testing.T) {
	testReads(t, []readCase{
		{
			name: "files", file: zipped("ham/a.txt", "See you\r\nsoon", "spam/b.txt", "Win, now"),
			want: `file=["a.txt" "b.txt"] folder=["ham" "spam"] text=["See you soon" "Win, now"]`,
		},
		{name: "files in an encoding", file: zipped("a", "caf\xe9", "b", "tea"), options: Options{Encoding: "latin1"}, want: `file=["a" "b"] text=["café" "tea"]`},
		{
			name: "prose", file: prose, note: "set the separator option. No document was made of 1 blank line",
			want: `text=["The fox ran off, and we lost it." "An owl called twice at dusk." "\"Look,\" she said, \"there it is\""]`,
		},
		{name: "a comma in each", file: "Well, it was fine today\nNo, it was not fine\n", want: `text=["Well, it was fine today" "No, it was not fine"]`, note: "prose"},
		{name: "no spaces", file: "今天的天气非常好。\n我们一起去公园散步。\n", want: `text=["今天的天气非常好。" "我们一起去公园散步。"]`, note: "prose"},
		{name: "under a heading", file: "review\n\"Good, but far too long\"\nI would go there again\n", want: `review=["Good, but far too long" "I would go there again"]`, note: "prose"},
		{name: "on request", file: "1,2\nfox\n", options: Options{Separator: byLines}, want: `text=["1,2" "fox"]`},
		{
			name: "a table with sentences", file: "ham\tSee you at the station\nham\tI will be late today\nspam\tYou have won a prize\n", note: "no header",
			want: `V1=["ham" "ham" "spam"] V2=["See you at the station" "I will be late today" "You have won a prize"]`,
		},
	})
	testRefusals(t, []refusal{{name: "wrong encoding", file: zipped("a", "tea", "b", "caf\xe9"), phrase: "file “b”: Line 1 is not valid UTF-8"}})
}

// FuzzArchive changes what is inside a zip, since changing the zip itself seldom gets past its checksums.
func FuzzArchive(f *testing.F) {
	f.Add("u/a.png", greyPNG(2, 0, 10), "v/b.png", greyPNG(1, 3, 4, 5))
	f.Add("u/a.txt", prose, "v/b.txt", "Win")
	f.Add("a.csv.gz", gzipped(clean), "README", zipped("a", clean))
	f.Add(workbookPart, `<workbook><sheets><sheet name="a" id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", `<R><Relationship Id="a" Type="/worksheet" Target="workbook.xml"/></R>`)
	f.Fuzz(func(t *testing.T, first, one, second, two string) {
		if !strings.HasSuffix(first, "/") && !strings.HasSuffix(second, "/") && len(first+second) < 1000 {
			checkFuzzed(t, zipped(first, one, second, two), Options{})
		}
		checkFuzzed(t, two, Options{})
	})
}

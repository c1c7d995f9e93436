package ingest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"lowdim/internal/fault"
	"lowdim/internal/table"
)

const (
	bareRows  = "x\n1.5\n2.5\n4.5\n"
	namedRows = "id,x\ns1,1.5\ns2,2.5\ns3,4.5\n"
	countRows = ",x\n0,1.5\n1,2.5\n2,4.5\n"
)

func readLabelled(data, labels string) (*table.Table, error) {
	second := fileOf(labels)
	second.Name = "meta.tsv"
	t, _, err := Read(fileOf(data), &second, Options{}, smallLimits)
	return t, err
}

var labelCases = []struct{ name, data, labels, want, note string }{
	{"spaces in values", bareRows, "cell type\nT cell\nB cell\nT cell\n", `cell type=["T cell" "B cell" "T cell"]`, ""},
	{"commas in values", bareRows, "place\nRome, Italy\n\"Oslo, Norway\"\nBern\n", `place=["Rome, Italy" "Oslo, Norway" "Bern"]`, ""},
	{"quoted name", bareRows, "\"label\"\nclass 0\nclass 1\nclass 0\n", `label=["class 0" "class 1" "class 0"]`, ""},
	{"numbers under a number", bareRows, "0\n1\n0\n1\n", `0=["1" "0" "1"]`, ""},
	{"blank lines", bareRows, "label\n\na\n\"\"\n\n\n", `label=["" "a" ""]`, ""},
	{"last label blank", bareRows, "kind\na\nb\n\n", `kind=["a" "b" ""]`, ""},
	{"values that look like layout", bareRows, "label\n-\n# 1\nTotal\n", `label=["-" "# 1" "Total"]`, ""},
	{"several columns", bareRows, "n,kind\n1,a\n,\n\n3,b\n", `n=["1" "" "3"] kind=["a" "" "b"]`, ""},
	{"under a title", bareRows, "Survey,\nn,kind\n1,a\n2,a\n3,b\n", `n=["1" "2" "3"] kind=["a" "a" "b"]`, "line 1 is not part"},
	{"trailing separators", bareRows, "kind,\na,\nb,\na,\n", `kind=["a" "b" "a"]`, ""},
	{"R", bareRows, "\"y\"\n\"1\" \"a b\"\n\"2\" \"c\"\n\"3\" \"c\"\n", `V1=["1" "2" "3"] y=["a b" "c" "c"]`, ""},
	{"Projector's classes", bareRows, "a\nb\na\n", `label=["a" "b" "a"]`, "not as a header"},
	{"Projector's words", bareRows, "the\nof\nand\n", `label=["the" "of" "and"]`, "not as a header"},
	{"Projector's columns", bareRows, "word\tcount\nthe\t9\nof it\t5\nand\t4\n", `word=["the" "of it" "and"] count=["9" "5" "4"]`, ""},
	{"npy", bareRows, npyFile("|u1", false, "(3,)", []byte{7, 9, 7}), `label=["7" "9" "7"]`, ""},
	{"JSON list", bareRows, `["a", null, "b"]`, `label=["a" "" "b"]`, ""},
	{"workbook with a gap", bareRows, workbookOf(sheetOf([][]string{{"kind"}, {"a"}, {""}, {"b"}})), `kind=["a" "" "b"]`, ""},
	{"ids in any order", namedRows, "kind,ID\nc,s3\na,s1\nb,s2\n", `kind=["a" "b" "c"]`, "joined by the ids in column “id”"},
	{"ids under another name", namedRows, "kind,who\nc,s3\na,s1\nb,s2\n", `kind=["a" "b" "c"]`, "joined by the ids"},
	{"files without their extension", "file,x\na.png,1.5\nb.JPG,2.5\nc.png,4.5\n", "image,kind\nc,w\na,u\nb,v\n", `kind=["u" "v" "w"]`, "joined by the ids"},
	{"extra rows", namedRows, "id,kind\ns9,z\ns3,c\ns1,a\ns2,b\n", `kind=["a" "b" "c"]`, "1 row of the labels file, which went unused"},
	{"unmatched rows", namedRows, gzipped(`{"id":"s3","kind":"c"}` + "\n" + `{"id":"s1","kind":"a"}`), `kind=["a" "" "c"]`, "1 row of the data, left unlabelled"},
	{"numeric ids", "id,x\n7,1.5\n8,2.5\n9,4.5\n", "id,kind\n9.0,c\n07,a\n8,b\n", `kind=["a" "b" "c"]`, "joined by the ids"},
	{"several rows to an id", "id,x\ns1,1.5\ns2,2.5\ns1,4.5\n", "id,kind\ns2,b\ns1,a\n", `kind=["a" "b" "a"]`, "several rows of the data"},
	{"repeated ids in step", "id,x\ns1,1.5\ns2,2.5\ns1,4.5\n", "id,kind\ns1,a\ns2,b\ns1,c\n", `kind=["a" "b" "c"]`, "joined by the ids"},
	{"shuffled index", countRows, ",kind\n2,c\n0,a\n1,b\n", `kind=["a" "b" "c"]`, "joined by the ids"},
	{"counts from 0 and from 1", countRows, "id,kind\n1,a\n2,b\n3,c\n", `id=["1" "2" "3"] kind=["a" "b" "c"]`, "joined by position"},
}

func TestLabels(t *testing.T) {
	for _, test := range labelCases {
		t.Run(test.name, func(t *testing.T) {
			got, err := readLabelled(test.data, test.labels)
			if err != nil {
				t.Fatal(err)
			}
			if _, joined, _ := strings.Cut(show(got), "x=[1.5 2.5 4.5] "); joined != test.want {
				t.Errorf("got  %s\nwant %s", joined, test.want)
			}
			wantNote(t, got.Notes, test.note)
		})
	}
}

func TestLabelsThatDoNotFitAreRefused(t *testing.T) {
	for _, test := range []struct{ name, data, labels, phrase string }{
		{"header alone", bareRows, "label\n", "labels file “meta.tsv”: The file has no rows"},
		{"classes one row short", bareRows, "tissue\ngut\ngut\n", "3 rows, but the labels file has 2"},
		{"names one row short", bareRows, "name\nAnn\nBo\n", "3 rows, but the labels file has 2"},
		{"numbers one row short", bareRows, "dose\n1\n2\n", "3 rows, but the labels file has 2"},
		{"repeated id", namedRows, "id,kind\ns1,a\ns2,b\ns1,c\n", "“s1” is on more than one row"},
		{"no id in common", namedRows, "id,kind\nS-1,a\nS-2,b\nS-3,c\n", "No value of column “id” is in both"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := readLabelled(test.data, test.labels)
			wantFault(t, err, fault.Invalid, test.phrase)
		})
	}
}

// However the second table is shuffled, cut and padded, a row gets its own label or none.
func TestRandomJoins(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		rows, prefix := 3+random.IntN(40), []string{"", "s"}[random.IntN(2)]
		data, labels, want := "id,x\n", "id,kind\n", make([]string, rows)
		for i := range rows {
			data += fmt.Sprintf("%s%d,%d.5\n", prefix, i, i)
		}
		for _, i := range random.Perm(rows + 5)[random.IntN(3):] {
			if labels += fmt.Sprintf("%s%d,class %d\n", prefix, i, i%4); i < rows {
				want[i] = fmt.Sprint("class ", i%4)
			}
		}
		got, err := readLabelled(data, labels)
		if err != nil || !strings.HasSuffix(show(got), fmt.Sprintf("kind=%q", want)) || got.GivenLabel != "kind" {
			t.Fatalf("seed %d: wrong labels, or error %v", seed, err)
		}
	}
}

func FuzzLabels(f *testing.F) {
	for _, test := range labelCases {
		f.Add(test.data, test.labels)
	}
	f.Fuzz(func(t *testing.T, data, labels string) {
		got, err := readLabelled(data, labels)
		checkOutcome(t, got, err)
	})
}

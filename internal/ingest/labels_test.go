package ingest

import (
	"strings"
	"testing"

	"lowdim/internal/fault"
)

func TestReadLabels(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"spaces in values", "label\nclass 0\nclass 1\n", `label=["class 0" "class 1"]`},
		{"spaces in the name too", "cell type\nT cell\nB cell\n", `cell type=["T cell" "B cell"]`},
		{"commas in values", "place\nRome, Italy\n\"Oslo, Norway\"\n", `place=["Rome, Italy" "Oslo, Norway"]`},
		{"quoted name", "\"label\"\nclass 0\nclass 1\n", `label=["class 0" "class 1"]`},
		{"numbers under a number", "0\n1\n0\n", `0=["1" "0"]`},
		{"blank lines", "label\n\na\n\"\"\nb\n\n", `label=["" "a" "" "b" ""]`},
		{"values that look like layout", "label\n-\n# 1\nTotal\nlabel\n", `label=["-" "# 1" "Total" "label"]`},
		{"several columns", "id,kind\n1,a\n,\n\n3,b\n", `id=["1" "" "3"] kind=["a" "" "b"]`},
		{"trailing separators", "kind,\na,\nb,\n", `kind=["a" "b"]`},
		{"R", "\"x\"\n\"1\" \"a b\"\n\"2\" \"c\"\n", `V1=["1" "2"] x=["a b" "c"]`},
		{".npy", npyFile("|u1", false, "(2,)", []byte{7, 9}), "V1=[7 9]"},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, err := ReadLabels(strings.NewReader(test.text), int64(len(test.text)), Options{Transpose: true})
			if err != nil {
				t.Fatal(err)
			}
			if show(got) != test.want {
				t.Errorf("got  %s\nwant %s", show(got), test.want)
			}
		})
	}
}

func TestReadLabelsRefusesAHeaderAlone(t *testing.T) {
	_, err := ReadLabels(strings.NewReader("label\n"), 6, Options{})
	wantFault(t, err, fault.Invalid, "no rows")
}

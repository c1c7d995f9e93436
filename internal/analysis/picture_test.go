package analysis

import (
	"bytes"
	"encoding/csv"
	"reflect"
	"slices"
	"strconv"
	"testing"
)

func TestAPictureSurvivesStorage(t *testing.T) {
	for _, spec := range []string{"pca", "kpca"} {
		want := analyseSample(t, "iris", "auto", spec)
		want.Result.Place = nil
		var stored bytes.Buffer
		if err := want.Encode(&stored); err != nil {
			t.Fatal(err)
		}
		if _, err := DecodePicture(bytes.NewReader(stored.Bytes()[:stored.Len()-1])); err == nil {
			t.Errorf("%s: a picture that was cut short was read", spec)
		}
		if got, err := DecodePicture(&stored); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s came back as %+v, %v", spec, got, err)
		}
	}
}

func TestTheEmbeddingIsExactAndHoldsNoFormula(t *testing.T) {
	file := "id,x,y,kind\n=1+1,1,5,@home\nb,2,3,-1\nc,4,4,+\nd,8,1,\n-e,3,3,\"a,\"\"b\"\"\"\n"
	picture := analyse(t, []byte(file), Choices{Label: new("kind")}, "pca")
	var out bytes.Buffer
	if err := picture.WriteEmbedding(&out); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(&out).ReadAll()
	if err != nil || len(records) != 6 || !slices.Equal(records[0], []string{"dim1", "dim2", "label", "id"}) {
		t.Fatalf("the file is %q, %v", records, err)
	}
	for i, want := range [][]string{{"'@home", "'=1+1"}, {"-1", "b"}, {"+", "c"}, {"", "d"}, {`a,"b"`, "'-e"}} {
		record := records[i+1]
		if v, _ := strconv.ParseFloat(record[1], 64); v != picture.Result.Coordinates.At(i, 1) || !slices.Equal(record[2:], want) {
			t.Errorf("row %d is %q, want it to end in %q", i+1, record, want)
		}
	}
}

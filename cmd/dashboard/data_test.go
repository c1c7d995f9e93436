package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"lowdim/internal/analysis"
	"lowdim/internal/table"
)

const geneTable = `gene,s1,s2,s3,s4,s5,s6
group,control,control,control,treated,treated,treated
ACT1,5.1,5.3,4.9,7.2,7.0,7.5
CDC28,2.2,2.0,2.5,2.1,2.6,2.3
GAL4,0.4,0.9,0.6,3.3,3.9,3.1
HIS3,8.8,8.1,8.4,6.2,6.6,6.0
`

const mixedTable = `name;zip;colour;length;weight;kind
a;1010;red;1,5;10;x
b;1010;red;2,5;NA;x
c;2020;blue;3,5;14;x
d;2020;blue;7,5;20;y
e;1010;red;8,5;26;y
f;2020;blue;9,5;21;y
`

func TestThePageTheAPIAndTheCommandLineHaveTheSameOptions(t *testing.T) {
	out := t.TempDir()
	command(t, "run", tempFile(t, "mixed.csv", []byte(mixedTable)), "--out", out, "--method", "pca", "--separator", "semicolon", "--decimal", "comma",
		"--header", "1", "--text", "zip", "--role", "weight=ignored", "--one-hot", "--label", "kind", "--scale", "minmax", "--fill", "mean")
	want := decode[analysis.Summary](must(os.ReadFile(filepath.Join(out, "summary.json"))))
	if want.Features != 5 {
		t.Fatalf("there are %d features, want length and two each for zip and colour", want.Features)
	}

	address, _ := serve(t, t.TempDir())
	v := newVisitor(t, address)
	_, reply := v.upload("/api/v1/datasets", []byte(mixedTable), "separator", "semicolon", "decimal", "comma", "header", "1", "text", "zip")
	byAPI := v.create("/api/v1/comparisons", fmt.Sprintf(
		`{"dataset": %q, "roles": {"weight": "ignored"}, "one_hot": true, "label": "kind", "scale": "minmax", "fill": "mean"}`, decode[made](reply).ID)).ID

	_, page := v.upload("/", []byte(mixedTable))
	url := find(`action="(/d/\w+)/compare"`, page)
	wantMention(t, page, "Semicolon (found)", "Comma (found)", "1 missing", "1.5 to 9.5")
	v.submit(url+"/reading", "separator=semicolon&decimal=comma&header=1")
	v.submit(url+"/column", "column=zip&old_type=number&type=text&old_role=feature&role=feature")
	v.submit(url+"/column", "column=weight&old_type=number&type=number&old_role=feature&role=ignored")
	v.submit(url+"/choices", "label=kind&scale=minmax&fill=mean&one_hot=true")
	byPage := find(`action="/c/(\w+)/delete"`, v.submit(url+"/compare", ""))

	for _, id := range []string{byAPI, byPage} {
		run := v.await("/api/v1/comparisons/"+id, done, done, done, done)[0]
		if got := decode[analysis.Summary](v.get("/api/v1/comparisons/" + id)); !reflect.DeepEqual(got.Description, want.Description) {
			t.Errorf("the description is %+v, want %+v", got.Description, want.Description)
		}
		if !bytes.Equal(v.get(run.Embedding), must(os.ReadFile(filepath.Join(out, "1-pca.csv")))) {
			t.Error("the coordinates differ")
		}
	}
}

type inspected struct {
	Rows, Columns, Matches int
	LikelyLabel            string `json:"likely_label"`
	Profiles               []table.Profile
}

func TestReadingAgainSparesEarlierComparisonsAndAFailureChangesNothing(t *testing.T) {
	data := t.TempDir()
	address, _ := serve(t, data)
	v := newVisitor(t, address)
	c := v.compare([]byte(geneTable), "pca")
	before := v.get(v.await(c.api, done)[0].Embedding)

	v.want(http.StatusNoContent, http.MethodPut, c.dataset+"/options", `{"transpose": true}`)
	wantMention(t, v.want(http.StatusUnprocessableEntity, http.MethodPut, c.dataset+"/options", `{"separator": "dash"}`), "semicolon")
	if got := decode[inspected](v.get(c.dataset)); got.Rows != 6 || got.LikelyLabel != "group" {
		t.Errorf("the dataset is %+v", got)
	}
	v.create(c.api+"/runs", `{"method": "kpca:kernel=linear"}`)
	if runs := v.await(c.api, done, done); !bytes.Equal(v.get(runs[0].Embedding), before) || bytes.Count(v.get(runs[1].Embedding), []byte("\n")) != 5 {
		t.Error("the earlier comparison no longer has its four rows")
	}

	v.want(http.StatusNoContent, http.MethodDelete, c.api, "")
	if wantMention(t, v.get("/"), "not compared yet"); blobCount(data) != 2 {
		t.Errorf("there are %d blobs, want the file and its present table", blobCount(data))
	}
}

func TestLabelsComeWithTheFileOrAfterIt(t *testing.T) {
	data := t.TempDir()
	address, _ := serve(t, data)
	v, vectors, labels := newVisitor(t, address), []byte("1\t5\n2\t3\n8\t1\n9\t2\n"), "word\tkind\nowl\tbird\nemu\tbird\nelk\tbeast\nyak\tbeast\n"
	for _, field := range []string{"labels@x.tsv", "file@metadata.tsv"} {
		_, reply := v.upload("/api/v1/datasets", vectors, field, labels)
		if got := decode[inspected](reply); got.Rows != 4 || got.LikelyLabel != "kind" {
			t.Errorf("%s: %s", field, reply)
		}
		v.want(http.StatusNoContent, http.MethodDelete, "/api/v1/datasets/"+decode[made](reply).ID, "")
	}

	url := "/d/" + path.Base(v.compare(vectors, "lda").dataset)
	_, page := v.upload(url+"/labels", []byte(labels))
	wantMention(t, page, "beast")
	if bytes.Contains(v.submit(url+"/labels/remove", ""), []byte("beast")) {
		t.Error("the labels are still there")
	}
	if v.submit(url+"/delete", ""); blobCount(data) != 0 {
		t.Errorf("%d blobs are left", blobCount(data))
	}
}

func TestAWideTableIsShownAWindowAtATime(t *testing.T) {
	address, _ := serve(t, t.TempDir())
	v := newVisitor(t, address)
	var lines [4][]string
	for j := range 35000 {
		lines[0] = append(lines[0], fmt.Sprint("Gene", j))
		for i := 1; i < len(lines); i++ {
			lines[i] = append(lines[i], fmt.Sprint(i*j%7, ".5"))
		}
	}
	var file bytes.Buffer
	for _, cells := range lines {
		fmt.Fprintln(&file, strings.Join(cells, ","))
	}
	_, reply := v.upload("/api/v1/datasets", file.Bytes())
	dataset := decode[made](reply)
	if page := v.get(dataset.URL + "?offset=34980"); len(page) > 200<<10 {
		t.Errorf("the page has %d bytes", len(page))
	} else {
		wantMention(t, page, "34,981 to 35,000 of 35,000 columns", "Gene34999")
	}
	if got := decode[inspected](v.get("/api/v1/datasets/" + dataset.ID + "?search=gene3499&offset=1")); got.Matches != 11 || got.Profiles[0].Name != "Gene34990" {
		t.Errorf("the search found %+v", got)
	}
}

func TestLimitsCanBeSet(t *testing.T) {
	data := t.TempDir()
	address, _ := serve(t, data, "--max-upload", "20kB", "--max-rows", "160", "--max-cells", "760")
	v := newVisitor(t, address)
	for mention, file := range map[string][]byte{"160 rows": []byte("a\n" + strings.Repeat("1\n2\n", 100)), "20 KiB": sampleCSV("digits")} {
		status, reply := v.upload("/api/v1/datasets", file)
		if wantMention(t, reply, mention); status != http.StatusRequestEntityTooLarge || blobCount(data) != 0 {
			t.Errorf("%s: status %d, and %d blobs", mention, status, blobCount(data))
		}
	}
	body := fmt.Sprintf(`{"dataset": %q, "label": "", "one_hot": true}`, path.Base(v.compare(sampleCSV("iris"), "pca").dataset))
	wantMention(t, v.want(http.StatusRequestEntityTooLarge, http.MethodPost, "/api/v1/comparisons", body), "760 cells")

	status, _, complaint := command(t, "run", tempFile(t, "iris.csv", sampleCSV("iris")), "--method", "pca", "--out", t.TempDir(), "--max-columns", "3")
	if wantMention(t, complaint, "3 columns"); status != exitFailed {
		t.Errorf("status %d", status)
	}
}

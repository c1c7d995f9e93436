package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"lowdim/internal/analysis"
)

func TestTheAPIAndTheCommandLineAgree(t *testing.T) {
	address, _ := serve(t, t.TempDir())
	v, out := newVisitor(t, address), t.TempDir()
	runs := v.await(v.compare(sampleCSV("wine")).api, done, done, done, done)
	command(t, "run", tempFile(t, "wine.csv", sampleCSV("wine")), "--method", "pca", "kpca", "lda", "tsne", "--out", out)
	for i, run := range runs {
		if want := must(os.ReadFile(filepath.Join(out, fmt.Sprintf("%d-%s.csv", i+1, run.Method)))); !bytes.Equal(v.get(run.Embedding), want) {
			t.Errorf("the coordinates of %s differ", run.Method)
		}
		if want := must(os.ReadFile(filepath.Join(out, fmt.Sprintf("%d-%s.png", i+1, run.Method)))); !bytes.Equal(v.get(run.Chart), want) {
			t.Errorf("the charts of %s differ", run.Method)
		}
	}
	wantMention(t, v.get("/api/v1/openapi.json"), `"/api/v1/comparisons/{id}/shares"`, `"multipart/form-data"`, `"trustworthiness"`)
}

func TestALinkIsFrozenAndOutlastsARestart(t *testing.T) {
	data := t.TempDir()
	address, stop := serve(t, data)
	owner := newVisitor(t, address)
	c := owner.compare(sampleCSV("iris"), "pca", "tsne")
	runs := owner.await(c.api, done, done)
	before := owner.get(runs[1].Chart)
	link := "/api/v1/shares/" + owner.create(c.api+"/shares", "{}").ID

	owner.want(http.StatusNoContent, http.MethodPut, c.api+"/runs/"+runs[1].ID, `{"method": "tsne:perplexity=5"}`)
	owner.want(http.StatusNoContent, http.MethodDelete, c.api+"/runs/"+runs[0].ID, "")
	if bytes.Equal(owner.get(owner.await(c.api, done)[0].Chart), before) {
		t.Error("the owner's own card did not change")
	}
	stop()

	owner.address, _ = serve(t, data)
	stranger := newVisitor(t, owner.address)
	chart := stranger.await(link, done, done)[1].Chart
	if !bytes.Equal(stranger.get(chart), before) {
		t.Error("the link shows another picture")
	}
	owner.want(http.StatusNoContent, http.MethodDelete, c.api, "")
	for _, url := range []string{link, chart} {
		stranger.want(http.StatusNotFound, http.MethodGet, url, "")
	}
}

func TestStrangersReachOnlyTheLink(t *testing.T) {
	address, _ := serve(t, t.TempDir())
	owner, stranger := newVisitor(t, address), newVisitor(t, address)
	c := owner.compare(sampleCSV("iris"), "pca")
	run, share := owner.await(c.api, done)[0], owner.create(c.api+"/shares", "{}")
	id, data := path.Base(c.api), "/d/"+path.Base(c.dataset)
	if seen := string(stranger.get(share.URL)) + string(stranger.get("/api/v1/shares/"+share.ID)); strings.Contains(seen, id) || strings.Contains(seen, data) {
		t.Error("the link gives away the owner's addresses")
	}

	// Each request is tried on the comparison by a stranger, and on the frozen copy by its owner.
	spec := `{"method": "lda"}`
	for _, r := range [][3]string{
		{"GET", c.api},
		{"DELETE", c.api},
		{"GET", run.Chart},
		{"GET", run.Embedding},
		{"POST", c.api + "/shares", "{}"},
		{"POST", c.api + "/runs", spec},
		{"PUT", c.api + "/runs/" + run.ID, spec},
		{"POST", c.api + "/runs/" + run.ID + "/cancel"},
		{"DELETE", c.api + "/runs/" + run.ID},
		{"GET", c.page},
		{"POST", c.page + "/delete"},
		{"POST", c.page + "/shares"},
		{"POST", c.page + "/settings?seed=1"},
		{"POST", c.page + "/cards?spec=lda"},
		{"POST", c.page + "/cards/" + run.ID + "?spec=lda"},
		{"POST", c.page + "/cards/" + run.ID + "/cancel"},
		{"POST", c.page + "/cards/" + run.ID + "/remove"},
	} {
		stranger.want(http.StatusNotFound, r[0], r[1], r[2])
		owner.want(http.StatusNotFound, r[0], strings.Replace(r[1], id, share.ID, 1), r[2])
	}
	for _, r := range [][3]string{
		{"GET", "/s/" + id},
		{"GET", "/api/v1/shares/" + id},
		{"DELETE", "/api/v1/shares/" + share.ID},
		{"DELETE", c.dataset},
		{"POST", c.page + "/shares/" + share.ID + "/revoke"},
		{"GET", c.dataset},
		{"PUT", c.dataset + "/options", "{}"},
		{"GET", data},
		{"POST", data + "/reading"},
		{"POST", data + "/choices"},
		{"POST", data + "/column"},
		{"POST", data + "/labels"},
		{"POST", data + "/labels/remove"},
		{"POST", data + "/compare"},
		{"POST", data + "/delete"},
		{"POST", "/api/v1/comparisons", fmt.Sprintf(`{"dataset": %q}`, path.Base(c.dataset))},
	} {
		stranger.want(http.StatusNotFound, r[0], r[1], r[2])
	}
	if events := stranger.get(c.page + "/events?watch=" + run.ID); bytes.Contains(events, []byte("PCA")) {
		t.Error("a stranger can watch the cards")
	}
	if status, _ := owner.send(http.MethodDelete, c.api, nil, "Sec-Fetch-Site", "cross-site"); status != http.StatusForbidden {
		t.Errorf("another site's request got status %d", status)
	}
	owner.await(c.api, done)
}

func TestEqualRequestsShareTheirBytesUntilTheLastIsDeleted(t *testing.T) {
	data := t.TempDir()
	address, _ := serve(t, data)
	var (
		class       sync.WaitGroup
		students    [8]*visitor
		comparisons [8]comparison
	)
	for i := range students {
		students[i] = newVisitor(t, address)
		class.Go(func() { comparisons[i] = students[i].compare(sampleCSV("iris"), "pca", "pca:k=2") })
	}
	class.Wait()
	for i, student := range students {
		student.get(student.await(comparisons[i].api, done, done)[0].Embedding)
		if count := blobCount(data); count != 3 {
			t.Fatalf("there are %d blobs, want one file, one table and one picture", count)
		}
		student.want(http.StatusNoContent, http.MethodDelete, comparisons[i].dataset, "")
	}
	if count := blobCount(data); count != 0 {
		t.Errorf("%d blobs are left", count)
	}
}

func TestCancellingFreesTheWorkerAndFailingSparesTheRest(t *testing.T) {
	address, _ := serve(t, t.TempDir(), "--workers", "1", "--memory", "200MB")
	v := newVisitor(t, address)
	c := v.compare(sampleCSV("digits"), slow)
	first := v.await(c.api, running)[0]
	for _, spec := range []string{"pca:k=100", "lda", "pca"} {
		v.create(c.api+"/runs", fmt.Sprintf(`{"method": %q}`, spec))
	}
	v.await(c.api, running, queued, failed, queued)
	v.want(http.StatusNoContent, http.MethodPost, c.api+"/runs/"+first.ID+"/cancel", "")
	runs := v.await(c.api, analysis.Cancelled, failed, failed, done)
	wantMention(t, []byte(runs[1].Error+runs[2].Error), "Use 62 or less", "needs a label")
}

func TestARunOverTheBudgetIsRefusedBeforeItStarts(t *testing.T) {
	address, _ := serve(t, t.TempDir(), "--memory", "12MB")
	v := newVisitor(t, address)
	runs := v.await(v.compare(sampleCSV("digits"), "kpca", "pca").api, failed, done)
	wantMention(t, []byte(runs[0].Error), "memory", "fewer rows")
}

func TestBadRequestsNameTheCauseAndLeaveNothing(t *testing.T) {
	data := t.TempDir()
	address, _ := serve(t, data)
	v, latin := newVisitor(t, address), []byte("gr\xf6\xdfe,b\n1,2\n3,5\n4,4\n")
	for _, url := range []string{"/api/v1/datasets", "/"} {
		for mention, file := range map[string][]byte{"empty": nil, "UTF-8": latin} {
			status, reply := v.upload(url, file)
			if wantMention(t, reply, mention); status != http.StatusUnprocessableEntity {
				t.Errorf("%s: status %d", mention, status)
			}
		}
		wantMention(t, v.want(http.StatusUnprocessableEntity, http.MethodPost, url, "{}"), "multipart")
		cut := "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a\"\r\n\r\na,b\n1,2\n3,5\n4"
		_, reply := v.send(http.MethodPost, url, []byte(cut), "Content-Type", "multipart/form-data; boundary=b")
		wantMention(t, reply, "arrived whole")
	}
	_, reply := v.upload("/", sampleCSV("iris"), "labels@short.csv", "kind\na\nb\n")
	wantMention(t, reply, "In the labels file: The data has 150 rows")
	_, reply = v.upload("/", sampleCSV("iris"), "seperator", "tab")
	if wantMention(t, reply, "separator"); blobCount(data) != 0 {
		t.Errorf("refused uploads left %d blobs", blobCount(data))
	}

	_, reply = v.upload("/api/v1/datasets", latin, "encoding", "windows-1252")
	for field, mention := range map[string]string{
		`"label": "kind"`: "größe", `"scale": "log"`: "zscore", `"methods": ["pca:k=x"]`: "whole number", `"method": "pca"`: "unexpected property",
		`"methods": [` + strings.Repeat(`"pca",`, 24) + `"pca"]`: "at most 24",
	} {
		body := fmt.Sprintf(`{"dataset": %q, %s}`, decode[made](reply).ID, field)
		wantMention(t, v.want(http.StatusUnprocessableEntity, http.MethodPost, "/api/v1/comparisons", body), mention)
	}
}

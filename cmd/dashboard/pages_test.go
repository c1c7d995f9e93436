package main

import (
	"bytes"
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"

	"lowdim/internal/samples"
)

// submit posts a form as a browser without scripts does, and returns the page that it ends on.
func (v *visitor) submit(url, form string) []byte {
	v.Helper()
	status, page := v.send(http.MethodPost, url, []byte(form), "Content-Type", "application/x-www-form-urlencoded")
	if status != http.StatusOK {
		v.Fatalf("POST %s: status %d: %s", url, status, page)
	}
	return page
}

func find(pattern string, page []byte) string {
	return string(regexp.MustCompile(pattern).FindSubmatch(page)[1])
}

func TestEverySampleGivesFourPictures(t *testing.T) {
	address, _ := serve(t, t.TempDir())
	v := newVisitor(t, address)
	for _, sample := range samples.All() {
		wantMention(t, v.get("/samples/"+sample.Name+"/thumbnail.svg"), "<svg")
		page := v.submit("/samples/"+sample.Name, "")
		wantMention(t, page, sample.Title, sample.Credit)
		v.await("/api/v1/comparisons/"+find(`action="/c/(\w+)/delete"`, page), done, done, done, done)
	}
}

func TestFormsWorkWithoutScripts(t *testing.T) {
	data := t.TempDir()
	address, _ := serve(t, data)
	v := newVisitor(t, address)
	_, page := v.upload("/", sampleCSV("iris"))
	page = v.submit(find(`action="(/d/\w+/compare)"`, page), "")
	id := find(`action="/c/(\w+)/delete"`, page)
	url, api := "/c/"+id, "/api/v1/comparisons/"+id
	runs := v.await(api, done, done, done, done)
	wantMention(t, v.get("/"), url, "table.csv")

	wantMention(t, v.submit(url+"/cards/"+runs[1].ID, "spec=kpca:gamma=2&kernel=poly&gamma=&degree=2"), "kernel=poly, degree=2")
	v.submit(url+"/cards/"+runs[3].ID+"/remove", "")
	v.submit(url+"/cards", "spec=pca:k=3")
	wantMention(t, v.submit(url+"/settings", "label=&scale=minmax&seed=3"), "from 0 to 1", "needs a label")
	v.await(api, done, done, failed, done)
	v.submit(url+"/settings", "label=species&scale=none&seed=3")
	v.await(api, done, done, done, done)

	share := find(`/s/(\w+)`, v.submit(url+"/shares", ""))
	if page := newVisitor(t, address).get("/s/" + share); bytes.Contains(page, []byte("<form")) || !bytes.Contains(page, []byte("scored in 3 dimensions")) {
		t.Error("the link has a form, or lacks the last card")
	}
	v.submit(url+"/shares/"+share+"/revoke", "")
	v.want(http.StatusNotFound, http.MethodGet, "/s/"+share, "")
	if home := v.submit(url+"/delete", ""); bytes.Contains(home, []byte(id)) || blobCount(data) != 0 {
		t.Errorf("the comparison is still listed, or %d blobs are left", blobCount(data))
	}
}

func TestMarkupInATableStaysText(t *testing.T) {
	address, _ := serve(t, t.TempDir())
	v := newVisitor(t, address)
	c := v.compare([]byte("<u>a,b,<u>kind\n1,5,<u>x\n2,3,<u>x\n3,3,<u>x\n8,1,<u>y\n9,2,<u>y\n7,,<u>y\n"), "pca")
	run := v.await(c.api, done)[0]
	for _, url := range []string{
		c.page, "/d/" + path.Base(c.dataset), c.page + "/events?watch=" + run.ID, v.create(c.api+"/shares", "{}").URL,
		run.Charts["loadings"][:len(run.Charts["loadings"])-3] + "svg", run.Chart[:len(run.Chart)-3] + "svg",
	} {
		if reply := v.get(url); bytes.Contains(reply, []byte("<u>")) || !bytes.Contains(reply, []byte("&lt;u&gt;")) {
			t.Errorf("%s shows markup, or has lost the name", url)
		}
	}
}

func TestACardSaysWhenGuessingScoresWell(t *testing.T) {
	address, _ := serve(t, t.TempDir())
	v := newVisitor(t, address)
	c := v.compare([]byte("a,b,kind\n"+strings.Repeat("1,5,x\n2,3,x\n3,3,x\n8,1,x\n2,4,y\n", 4)), "pca")
	v.await(c.api, done)
	wantMention(t, v.get(c.page), "guessing gets 80%")
}

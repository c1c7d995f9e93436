package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"lowdim/internal/analysis"
	"lowdim/internal/samples"
)

// TestMain lets the test binary stand in for the program, as a server that can be killed and as its children.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && (os.Args[1] == "fit" || os.Args[1] == "serve") {
		main()
	}
	m.Run()
}

// patience is how long a test waits for something that should happen before it gives up.
const patience = 2 * time.Minute

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sampleCSV(name string) []byte {
	sample, _ := samples.Find(name)
	return sample.CSV()
}

func tempFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func serveArgs(data string) []string {
	return []string{"serve", "--addr", "127.0.0.1:0", "--data", data}
}

// addressFrom reads a starting server's address from its output.
func addressFrom(t *testing.T, out io.Reader) string {
	t.Helper()
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("the server did not start: %v", err)
	}
	return find(`(http://\S+)`, []byte(line))
}

// serve runs a server in this process until stop is called or the test ends.
func serve(t *testing.T, data string, flags ...string) (address string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	out, in := io.Pipe()
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if status := execute(ctx, append(serveArgs(data), flags...), console{out: in, errOut: t.Output()}); status != 0 {
			t.Errorf("the server ended with status %d", status)
		}
		_ = in.Close()
	}()
	stop = func() { cancel(); <-stopped }
	t.Cleanup(stop)
	return addressFrom(t, out), stop
}

// visitor is a client with cookies of its own.
type visitor struct {
	*testing.T
	address string
	client  *http.Client
}

func newVisitor(t *testing.T, address string) *visitor {
	t.Helper()
	return &visitor{t, address, &http.Client{Jar: must(cookiejar.New(nil)), Timeout: patience}}
}

// send makes a request and returns the reply's status and body. Headers alternate between names and values.
func (v *visitor) send(method, url string, body []byte, headers ...string) (int, []byte) {
	v.Helper()
	if strings.HasPrefix(url, "/") {
		url = v.address + url
	}
	request := must(http.NewRequestWithContext(v.Context(), method, url, bytes.NewReader(body)))
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	reply, err := v.client.Do(request)
	if err != nil {
		v.Fatal(err)
	}
	defer func() { _ = reply.Body.Close() }()
	return reply.StatusCode, must(io.ReadAll(reply.Body))
}

// want is send for a JSON request that must get the given status.
func (v *visitor) want(status int, method, url, body string) []byte {
	v.Helper()
	got, reply := v.send(method, url, []byte(body), "Content-Type", "application/json")
	if got != status {
		v.Fatalf("%s %s: status %d, want %d: %.300s", method, url, got, status, reply)
	}
	return reply
}

func (v *visitor) get(url string) []byte {
	v.Helper()
	return v.want(http.StatusOK, http.MethodGet, url, "")
}

type made struct{ ID, URL string }

func decode[T any](text []byte) T {
	value := new(T)
	return *must(value, json.Unmarshal(text, value))
}

func (v *visitor) create(url, body string) made {
	v.Helper()
	return decode[made](v.want(http.StatusCreated, http.MethodPost, url, body))
}

// upload posts a file. Fields alternate between names and values, and one named "field@name" is another file.
func (v *visitor) upload(url string, content []byte, fields ...string) (int, []byte) {
	v.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(must(form.CreateFormFile("file", "table.csv")).Write(content))
	for pair := range slices.Chunk(fields, 2) {
		field, name, _ := strings.Cut(pair[0], "@")
		must(io.WriteString(must(form.CreateFormFile(field, name)), pair[1]))
	}
	_ = form.Close()
	return v.send(http.MethodPost, url, body.Bytes(), "Content-Type", form.FormDataContentType())
}

// comparison is where a new comparison can be reached.
type comparison struct{ api, page, dataset string }

func (v *visitor) compare(content []byte, specs ...string) comparison {
	v.Helper()
	status, reply := v.upload("/api/v1/datasets", content)
	if status != http.StatusCreated {
		v.Fatalf("the upload got status %d: %s", status, reply)
	}
	dataset := decode[made](reply).ID
	c := v.create("/api/v1/comparisons", fmt.Sprintf(`{"dataset": %q, "methods": %s}`, dataset, must(json.Marshal(append([]string{}, specs...)))))
	return comparison{"/api/v1/comparisons/" + c.ID, c.URL, "/api/v1/datasets/" + dataset}
}

// await returns the runs once their states are the given ones.
func (v *visitor) await(url string, states ...analysis.State) []analysis.Run {
	v.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		runs := decode[analysis.Summary](v.get(url)).Runs
		if slices.EqualFunc(runs, states, func(r analysis.Run, s analysis.State) bool { return r.State == s }) {
			return runs
		}
		if !slices.ContainsFunc(runs, func(r analysis.Run) bool { return r.State.Pending() }) || time.Now().After(deadline) {
			v.Fatalf("the runs are %+v, want states %v", runs, states)
		}
	}
}

const (
	done    = analysis.Done
	failed  = analysis.Failed
	running = analysis.Running
	queued  = analysis.Queued
	// slow takes seconds on the digits, so that a test can act while it runs.
	slow = "tsne:iterations=10000,perplexity=500"
)

func wantMention(t *testing.T, text []byte, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !bytes.Contains(text, []byte(want)) {
			t.Errorf("no mention of %q in %.400s", want, text)
		}
	}
}

func blobCount(data string) int { return len(must(os.ReadDir(filepath.Join(data, "blobs")))) }

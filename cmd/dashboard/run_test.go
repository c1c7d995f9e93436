package main

import (
	"bytes"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lowdim/internal/analysis"
	"lowdim/internal/compute/catalog"
)

func command(t *testing.T, args ...string) (status int, out, errOut []byte) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	return execute(t.Context(), args, console{out: &stdout, errOut: &stderr}), stdout.Bytes(), stderr.Bytes()
}

func TestRunWritesASummaryCoordinatesAndCharts(t *testing.T) {
	out := filepath.Join(t.TempDir(), "new", "folder")
	status, printed, complaint := command(t, "run", "--method", "pca", "kpca:kernel=poly,degree=2", "--method", "lda",
		tempFile(t, "wine.csv", sampleCSV("wine")), "--out", out)
	if status != 0 {
		t.Fatalf("status %d: %s", status, complaint)
	}
	wantMention(t, printed, "178 rows, 13 features", "z-scores", "kpca:kernel=poly,degree=2")
	read := func(name string) []byte { return must(os.ReadFile(filepath.Join(out, name))) }
	summary := decode[analysis.Summary](read("summary.json"))
	if len(summary.Runs) != 3 || summary.Label != "cultivar" || math.Abs(summary.Runs[0].Shares[0]-0.362) > 5e-4 {
		t.Fatalf("the summary is %+v", summary)
	}
	if first := summary.Runs[0]; first.Embedding != "1-pca.csv" || first.Chart != "1-pca.png" || len(first.Charts) != 3 {
		t.Errorf("PCA's files are %q and %q", first.Embedding, first.Charts)
	}
	for _, run := range summary.Runs {
		if lines := bytes.Count(read(run.Embedding), []byte("\n")); lines != 179 || *run.Scores.LabelAccuracy < 0.9 {
			t.Errorf("%s has %d lines and accuracy %v", run.Spec, lines, *run.Scores.LabelAccuracy)
		}
		for _, chart := range run.Charts {
			if _, err := png.Decode(bytes.NewReader(read(chart))); err != nil {
				t.Errorf("%s: %v", chart, err)
			}
		}
	}
}

func TestRunJoinsLabelsAndCarriesOnAfterAFailure(t *testing.T) {
	out := t.TempDir()
	data, labels := tempFile(t, "data.csv", []byte("a,b\n1,5\n2,3\n8,1\n9,2\n")), tempFile(t, "labels.csv", []byte("kind\nx\nx\ny\ny\n"))
	status, _, complaint := command(t, "run", data, "--labels", labels, "--method", "pca:k=9", "lda", "--no-score", "--out", out)
	wantMention(t, complaint, "pca:k=9", "Use 2 or less")
	runs := decode[analysis.Summary](must(os.ReadFile(filepath.Join(out, "summary.json")))).Runs
	if status != exitFailed || runs[0].State != failed || runs[1].State != done || runs[1].Scores != nil {
		t.Errorf("status %d, runs %+v", status, runs)
	}
}

func TestExitStatusesAndMessages(t *testing.T) {
	iris := tempFile(t, "iris.csv", sampleCSV("iris"))
	for _, c := range []struct {
		file, flags string
		status      int
		mention     string
	}{
		{iris, "", exitUsage, "--method"},
		{iris, "--method magic", exitUsage, "pca, kpca"},
		{iris, "--method pca --scale log", exitUsage, "zscore"},
		{iris, "--method pca --memory lots", exitUsage, "8GB"},
		{iris, "--method pca --memory 1kB", exitFailed, "--memory"},
		{iris, "--method pca --label colour", exitFailed, "species"},
		{iris, "--method lda --label=", exitFailed, "needs a label"},
		{iris + ".gone", "--method pca", exitFailed, "iris.csv.gone"},
		{t.TempDir(), "--method pca", exitFailed, "folder"},
		{tempFile(t, "empty.csv", nil), "--method pca", exitFailed, "empty"},
	} {
		status, _, complaint := command(t, append([]string{"run", c.file, "--out", t.TempDir()}, strings.Fields(c.flags)...)...)
		if status != c.status {
			t.Errorf("%q: status %d, want %d", c.flags, status, c.status)
		}
		wantMention(t, complaint, c.mention)
	}
}

func TestMethodsListsEveryParameter(t *testing.T) {
	_, out, _ := command(t, "methods")
	for _, m := range catalog.Methods {
		for _, p := range m.Params {
			wantMention(t, out, m.Name+": "+m.Title, p.Name, p.Help, p.Range())
		}
	}
}

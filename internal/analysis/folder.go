package analysis

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"lowdim/internal/plots"
)

// Folder is where the command line writes its results.
type Folder string

// CreateFolder makes the folder if it is absent.
func CreateFolder(path string) (Folder, error) { return Folder(path), os.MkdirAll(path, 0o777) }

// WriteRun writes the coordinates and charts of the nth run, and finishes its entry.
func (f Folder) WriteRun(run *Run, n int, picture *Picture) error {
	stem, digest := fmt.Sprintf("%d-%s", n, run.Method), picture.Digest()
	run.Finish(digest, stem+".csv", func(view string) string {
		if view == digest.Views[0].Name {
			return stem + ".png"
		}
		return stem + "-" + view + ".png"
	})
	var files errgroup.Group
	files.Go(func() error { return f.write(run.Embedding, picture.WriteEmbedding) })
	for view, name := range run.Charts {
		files.Go(func() error {
			return f.write(name, func(w io.Writer) error {
				return picture.Draw(w, view, plots.Options{Format: plots.PNG, Standalone: true})
			})
		})
	}
	return files.Wait()
}

// WriteSummary writes summary.json.
func (f Folder) WriteSummary(summary Summary) error {
	return f.write("summary.json", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(summary)
	})
}

func (f Folder) write(name string, content func(io.Writer) error) error {
	file, err := os.Create(filepath.Join(string(f), name))
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 256<<10)
	return errors.Join(content(buffered), buffered.Flush(), file.Close())
}

// Package blob keeps the bytes that are too large for the database.
//
// A blob is written once, under a random name that is never used again. The database says which
// names are in use, so deleting a blob cannot race with storing the same bytes anew.
package blob

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// Folder stores each blob as a file.
type Folder struct{ path string }

// OpenFolder creates the folder if it is absent.
func OpenFolder(path string) (*Folder, error) {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, fmt.Errorf("create blob folder: %w", err)
	}
	return &Folder{path}, nil
}

// Put stores what write produces and returns its name. The bytes are then on the disk; after an error, none are.
func (f *Folder) Put(write func(io.Writer) error) (name string, err error) {
	name = rand.Text()
	file, err := os.OpenFile(filepath.Join(f.path, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", fmt.Errorf("create blob: %w", err)
	}
	buffered := bufio.NewWriterSize(file, 256<<10)
	if err = write(buffered); err == nil {
		err = errors.Join(buffered.Flush(), file.Sync(), f.sync())
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, f.Delete(name))
	}
	return name, nil
}

// sync makes the folder's list of names durable. Windows has no such call, and needs none.
func (f *Folder) sync() error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(f.path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// Content is a blob's bytes, in order or at any offset.
type Content interface {
	io.Reader
	io.ReaderAt
}

// Read hands a blob to read.
func (f *Folder) Read(name string, read func(Content) error) error {
	file, err := os.Open(filepath.Join(f.path, name))
	if err != nil {
		return fmt.Errorf("open blob: %w", err)
	}
	return errors.Join(read(file), file.Close())
}

// Delete removes blobs. One that is already gone is no error.
func (f *Folder) Delete(names ...string) error {
	var errs []error
	for _, name := range names {
		if err := os.Remove(filepath.Join(f.path, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// WrittenBefore lists the blobs that have not been written to since the given time.
func (f *Folder) WrittenBefore(t time.Time) ([]string, error) {
	entries, err := os.ReadDir(f.path)
	if err != nil {
		return nil, fmt.Errorf("list blobs: %w", err)
	}
	var names []string
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.ModTime().Before(t) {
			names = append(names, entry.Name())
		}
	}
	return names, nil
}

package session

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io"
	"time"

	"github.com/dustin/go-humanize"

	"lowdim/internal/fault"
	"lowdim/internal/ingest"
	"lowdim/internal/store"
	"lowdim/internal/table"
)

// ErrTooLarge refuses a file past the limit.
var ErrTooLarge = fault.New(fault.TooLarge,
	"The file is larger than %s, the most that can be read. Keep fewer rows or columns.", humanize.IBytes(ingest.MaxBytes))

// File is an upload that has arrived but not been read. It must be closed.
type File struct {
	service *Service
	blob    string
	size    int64
	sum     []byte
	kept    bool
}

// Receive stores an upload as it arrives.
func (s Session) Receive(content io.Reader) (*File, error) {
	file, digest := &File{service: s.Service}, sha256.New()
	var err error
	file.blob, err = s.blobs.Put(func(w io.Writer) error {
		var err error
		if file.size, err = io.Copy(io.MultiWriter(w, digest), io.LimitReader(content, ingest.MaxBytes+1)); file.size > ingest.MaxBytes {
			return ErrTooLarge
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	file.sum = digest.Sum(nil)
	return file, nil
}

// Close deletes the upload, unless a dataset now has it.
func (f *File) Close() {
	if !f.kept {
		f.service.discard(f.blob)
	}
}

// Upload describes a file.
type Upload struct {
	Name, Credit string
	Options      ingest.Options
}

// AddDataset reads a file into a new dataset. A file that was read before is neither read nor stored again.
func (s Session) AddDataset(ctx context.Context, file *File, upload Upload) (store.Dataset, error) {
	dataset := store.Dataset{ID: rand.Text(), Owner: s.owner, Name: upload.Name, Credit: upload.Credit}
	key := hash(file.sum, upload.Options, ingest.Revision)
	// add uses the stored source if there is one, and otherwise the one given, if any.
	add := func(fresh *store.Source) error {
		return s.db.Write(ctx, func(tx store.Tx) (err error) {
			if dataset.Source, err = tx.Source(ctx, key); errors.Is(err, store.ErrAbsent) && fresh != nil {
				dataset.Source, err = *fresh, tx.AddSource(ctx, *fresh)
			}
			if err != nil {
				return err
			}
			return tx.AddDataset(ctx, dataset)
		})
	}
	if err := add(nil); !errors.Is(err, store.ErrAbsent) {
		return dataset, err
	}

	source := store.Source{Key: key, FileBlob: file.blob}
	if err := s.withMemory(ctx, file.size, func() error { return s.read(&source, file.size, upload.Options) }); err != nil {
		return dataset, err
	}
	err := add(&source)
	if file.kept = err == nil && dataset.Source.FileBlob == file.blob; !file.kept {
		s.discard(source.TableBlob)
	}
	return dataset, err
}

// read turns a source's file into its table and outline.
func (s Session) read(source *store.Source, size int64, options ingest.Options) error {
	var t *table.Table
	start := time.Now()
	err := s.blobs.Read(source.FileBlob, func(r io.Reader) (err error) {
		t, err = ingest.Read(r, size, options)
		return err
	})
	if err != nil {
		return err
	}
	source.Outline = store.Outline{
		Rows: t.Rows, Columns: len(t.Columns), Options: options, ReadSeconds: time.Since(start).Seconds(),
		LikelyLabel: t.LikelyLabel(), LabelChoices: t.LabelChoices(),
	}
	source.TableBlob, err = s.blobs.Put(t.Encode)
	return err
}

func (s Session) dataset(ctx context.Context, q store.Queries, id string) (store.Dataset, error) {
	dataset, err := q.Dataset(ctx, id)
	if err == nil && dataset.Owner != s.owner {
		err = store.ErrAbsent
	}
	return dataset, notFound(err, "dataset")
}

// DeleteDataset deletes a dataset, its comparisons and their links.
func (s Session) DeleteDataset(ctx context.Context, id string) error {
	return s.change(ctx, func(tx store.Tx) (store.Source, error) {
		dataset, err := s.dataset(ctx, tx.Queries, id)
		if err != nil {
			return store.Source{}, err
		}
		return dataset.Source, tx.DeleteDataset(ctx, id)
	})
}

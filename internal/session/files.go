package session

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"time"

	"lowdim/internal/blob"
	"lowdim/internal/ingest"
	"lowdim/internal/store"
	"lowdim/internal/table"
)

// Receive stores an upload as it arrives. The caller must Release it.
func (s Session) Receive(content io.Reader) (file store.File, err error) {
	digest := sha256.New()
	file.Blob, err = s.blobs.Put(func(w io.Writer) (err error) {
		if file.Size, err = io.Copy(io.MultiWriter(w, digest), io.LimitReader(content, s.Limits.Bytes+1)); err != nil {
			return err
		}
		return s.Limits.CheckSize(file.Size)
	})
	file.Key = hex.EncodeToString(digest.Sum(nil))
	return file, err
}

// Release deletes a received file if no dataset has taken it, or if the same bytes were stored already.
func (s Session) Release(ctx context.Context, file store.File) {
	stored, err := s.db.File(context.WithoutCancel(ctx), file.Key)
	if errors.Is(err, store.ErrAbsent) || err == nil && stored.Blob != file.Blob {
		s.discard(file.Blob)
	}
}

// withSource runs use in a transaction, with the table that the options make of a data file and, if there are two files, its labels.
// What was read before, by anyone, is neither read nor stored again. Like change, it then collects the files that use returns.
func (s Session) withSource(ctx context.Context, files []store.File, options ingest.Options, use func(store.Tx, store.Source) ([]string, error)) error {
	key := hash(ingest.Revision, options, keysOf(files))
	var fresh, used store.Source
	attempt := func(tx store.Tx) (touched []string, err error) {
		for _, file := range files {
			if err := tx.KeepFile(ctx, file); err != nil {
				return nil, err
			}
		}
		if used, err = tx.Source(ctx, key); errors.Is(err, store.ErrAbsent) && fresh.Key != "" {
			used, err = fresh, tx.AddSource(ctx, fresh)
		}
		if err != nil {
			return nil, err
		}
		return use(tx, used)
	}
	err := s.change(ctx, attempt)
	if !errors.Is(err, store.ErrAbsent) {
		return err
	}

	if fresh, err = s.read(ctx, files, options); err != nil {
		return err
	}
	fresh.Key = key
	if err = s.change(ctx, attempt); err != nil || used.TableBlob != fresh.TableBlob {
		s.discard(fresh.TableBlob)
	}
	return err
}

func keysOf(files []store.File) []string {
	keys := make([]string, len(files))
	for i, file := range files {
		keys[i] = file.Key
	}
	return keys
}

// read makes a table of the files and stores it.
func (s Session) read(ctx context.Context, files []store.File, options ingest.Options) (store.Source, error) {
	source := store.Source{FileKey: files[0].Key}
	// A compressed file does not tell what it will take, so each counts for a quarter of the room at least.
	err := s.withMemory(ctx, max(files[0].Size, loadingRoom/4), func() error {
		start := time.Now()
		t, reading, err := s.parse(files, options)
		if err != nil {
			return err
		}
		source.Outline = store.Outline{
			Options: options, Reading: reading, ReadSeconds: time.Since(start).Seconds(),
			Rows: t.Rows, Columns: len(t.Columns), LikelyLabel: t.LikelyLabel(), LabelChoices: t.LabelChoices(),
		}
		source.TableBlob, err = s.blobs.Put(t.Encode)
		return err
	})
	return source, err
}

// parse gives the files no names of the visitor's, since the table may serve other visitors.
func (s Session) parse(files []store.File, options ingest.Options) (t *table.Table, reading ingest.Reading, err error) {
	err = s.blobs.Read(files[0].Blob, func(data blob.Content) error {
		readWith := func(labels *ingest.File) (err error) {
			t, reading, err = ingest.Read(ingest.File{Content: data, Size: files[0].Size}, labels, options, s.Limits)
			return err
		}
		if len(files) == 1 {
			return readWith(nil)
		}
		return s.blobs.Read(files[1].Blob, func(labels blob.Content) error {
			return readWith(&ingest.File{Content: labels, Size: files[1].Size})
		})
	})
	return t, reading, err
}

// withTable hands a source's table to use, which may use it up.
func (s Session) withTable(ctx context.Context, source store.Source, use func(*table.Table) error) error {
	return s.withMemory(ctx, 8*int64(source.Outline.Rows)*int64(source.Outline.Columns), func() error {
		return s.blobs.Read(source.TableBlob, func(content blob.Content) error {
			t, err := table.Decode(content)
			if err != nil {
				return err
			}
			return use(t)
		})
	})
}

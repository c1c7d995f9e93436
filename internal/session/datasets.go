package session

import (
	"context"
	"crypto/rand"

	"lowdim/internal/analysis"
	"lowdim/internal/fault"
	"lowdim/internal/ingest"
	"lowdim/internal/store"
)

// Upload is what a dataset is made from.
type Upload struct {
	Name, Credit string
	// Files holds the data, and may hold a table of labels after it.
	Files   []store.File
	Options ingest.Options
	Choices analysis.Choices
}

// AddDataset reads received files into a new dataset.
func (s Session) AddDataset(ctx context.Context, upload Upload) (store.Dataset, error) {
	dataset := store.Dataset{Heading: store.Heading{ID: rand.Text(), Owner: s.owner, Name: upload.Name, Credit: upload.Credit}, Choices: upload.Choices}
	err := s.withSource(ctx, upload.Files, upload.Options, func(tx store.Tx, source store.Source) ([]string, error) {
		dataset.Source, dataset.LabelsKey = source, labelsKey(upload.Files)
		return nil, tx.PutDataset(ctx, dataset)
	})
	return dataset, err
}

func labelsKey(files []store.File) string {
	if len(files) < 2 {
		return ""
	}
	return files[1].Key
}

// Dataset returns one of the visitor's datasets.
func (s Session) Dataset(ctx context.Context, id string) (store.Dataset, error) {
	return s.dataset(ctx, s.db.Queries, id)
}

func (s Session) dataset(ctx context.Context, q store.Queries, id string) (store.Dataset, error) {
	dataset, err := q.Dataset(ctx, id)
	if err == nil && dataset.Owner != s.owner {
		err = store.ErrAbsent
	}
	return dataset, notFound(err, "dataset")
}

// Uncompared lists the visitor's datasets that have no comparison, newest first.
func (s Session) Uncompared(ctx context.Context) ([]store.Dataset, error) {
	return s.db.UncomparedOf(ctx, s.owner)
}

// unchanged checks that a dataset is still read as it was before some slow work.
func (s Session) unchanged(ctx context.Context, tx store.Tx, before store.Dataset) error {
	now, err := s.dataset(ctx, tx.Queries, before.ID)
	if err == nil && now.Source.Key != before.Source.Key {
		return fault.New(fault.Invalid, "The table was read again in the meantime. Try once more.")
	}
	return err
}

// Revise changes how a dataset is read, or from which files. If the table cannot be read that way, nothing changes.
// Comparisons that were made from the dataset keep the table that they had.
func (s Session) Revise(ctx context.Context, id string, revise func(*Upload)) error {
	before, err := s.Dataset(ctx, id)
	if err != nil {
		return err
	}
	upload := Upload{Options: before.Source.Outline.Options, Choices: before.Choices}
	for _, key := range before.FileKeys() {
		file, err := s.db.File(ctx, key)
		if err != nil {
			return notFound(err, "dataset")
		}
		upload.Files = append(upload.Files, file)
	}
	revise(&upload)
	return s.withSource(ctx, upload.Files, upload.Options, func(tx store.Tx, source store.Source) ([]string, error) {
		if err := s.unchanged(ctx, tx, before); err != nil {
			return nil, err
		}
		after := store.Dataset{Heading: before.Heading, Source: source, LabelsKey: labelsKey(upload.Files), Choices: upload.Choices}
		return before.FileKeys(), tx.PutDataset(ctx, after)
	})
}

// DeleteDataset deletes a dataset, its comparisons and their links.
func (s Session) DeleteDataset(ctx context.Context, id string) error {
	return s.change(ctx, func(tx store.Tx) ([]string, error) {
		dataset, err := s.dataset(ctx, tx.Queries, id)
		if err != nil {
			return nil, err
		}
		return dataset.FileKeys(), tx.DeleteDataset(ctx, id)
	})
}

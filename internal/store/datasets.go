package store

import (
	"context"
	"slices"
	"time"

	"lowdim/internal/analysis"
)

// Heading is the part of a dataset that never changes.
type Heading struct{ ID, Owner, Name, Credit string }

const headingColumns = `datasets.id, owner, name, credit`

func (h *Heading) fields() []any { return []any{&h.ID, &h.Owner, &h.Name, &h.Credit} }

// Dataset is one visitor's upload, as they now read it.
type Dataset struct {
	Heading
	Source Source
	// LabelsKey is the key of the file of labels, or empty.
	LabelsKey string
	// Choices holds what was set on its page, for the next comparison.
	Choices analysis.Choices
	// Created is in Unix milliseconds.
	Created int64
}

// FileKeys returns the keys of the dataset's files.
func (d *Dataset) FileKeys() []string {
	if d.LabelsKey == "" {
		return []string{d.Source.FileKey}
	}
	return []string{d.Source.FileKey, d.LabelsKey}
}

const selectDatasets = `SELECT COALESCE(labels_key, ''), choices, created_at, ` + headingColumns + `, ` + sourceColumns +
	` FROM datasets JOIN sources ON sources.key = source_key `

func (d *Dataset) fields() []any {
	return slices.Concat([]any{&d.LabelsKey, asJSON{&d.Choices}, &d.Created}, d.Heading.fields(), d.Source.fields())
}

// Dataset finds a dataset by its id.
func (q Queries) Dataset(ctx context.Context, id string) (Dataset, error) {
	return one(ctx, q, (*Dataset).fields, selectDatasets+`WHERE datasets.id = $1`, id)
}

// UncomparedOf lists an owner's datasets that have no comparison, newest first.
func (q Queries) UncomparedOf(ctx context.Context, owner string) ([]Dataset, error) {
	return all(ctx, q, (*Dataset).fields, selectDatasets+
		`WHERE owner = $1 AND NOT EXISTS (SELECT 1 FROM comparisons WHERE dataset_id = datasets.id) ORDER BY created_at DESC`, owner)
}

// PutDataset stores a new dataset, or the changes to an old one. Its source and files must be stored.
func (tx Tx) PutDataset(ctx context.Context, d Dataset) error {
	return tx.exec(ctx, `INSERT INTO datasets (id, owner, name, credit, source_key, labels_key, choices, created_at)
		VALUES ($1, $2, $3, $4, $5, NULLIF($6, ''), $7, $8)
		ON CONFLICT (id) DO UPDATE SET source_key = excluded.source_key, labels_key = excluded.labels_key, choices = excluded.choices`,
		d.ID, d.Owner, d.Name, d.Credit, d.Source.Key, d.LabelsKey, asJSON{d.Choices}, time.Now().UnixMilli())
}

// DeleteDataset deletes a dataset with its comparisons and their shares.
func (tx Tx) DeleteDataset(ctx context.Context, id string) error {
	return tx.exec(ctx, `DELETE FROM datasets WHERE id = $1`, id)
}

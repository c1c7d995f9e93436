package store

import (
	"context"
	"time"

	"lowdim/internal/ingest"
)

// Source is a file and the table that was read from it.
type Source struct {
	Key                 string
	FileBlob, TableBlob string
	Outline             Outline
}

// Outline is what is known of a table without loading it.
type Outline struct {
	Rows         int            `json:"rows"`
	Columns      int            `json:"columns"`
	LikelyLabel  string         `json:"likely_label"`
	LabelChoices []string       `json:"label_choices"`
	Options      ingest.Options `json:"options"`
	ReadSeconds  float64        `json:"read_seconds"`
}

// Dataset is one visitor's upload.
type Dataset struct {
	ID, Owner    string
	Name, Credit string
	Source       Source
}

const (
	sourceColumns  = `sources.key, file_blob, table_blob, outline`
	datasetColumns = `datasets.id, owner, name, credit, ` + sourceColumns
	datasetTables  = `datasets JOIN sources ON sources.key = datasets.source_key`
)

func (s *Source) fields() []any { return []any{&s.Key, &s.FileBlob, &s.TableBlob, asJSON{&s.Outline}} }

func (d *Dataset) fields() []any {
	return append([]any{&d.ID, &d.Owner, &d.Name, &d.Credit}, d.Source.fields()...)
}

// Source finds a source by its key.
func (q Queries) Source(ctx context.Context, key string) (Source, error) {
	return one(ctx, q, (*Source).fields, `SELECT `+sourceColumns+` FROM sources WHERE key = $1`, key)
}

// Dataset finds a dataset by its id.
func (q Queries) Dataset(ctx context.Context, id string) (Dataset, error) {
	return one(ctx, q, (*Dataset).fields, `SELECT `+datasetColumns+` FROM `+datasetTables+` WHERE datasets.id = $1`, id)
}

// AddSource stores a source whose key is new.
func (tx Tx) AddSource(ctx context.Context, s Source) error {
	return tx.exec(ctx, `INSERT INTO sources (key, file_blob, table_blob, outline) VALUES ($1, $2, $3, $4)`,
		s.Key, s.FileBlob, s.TableBlob, asJSON{s.Outline})
}

// AddDataset stores a dataset, whose source must be stored.
func (tx Tx) AddDataset(ctx context.Context, d Dataset) error {
	return tx.exec(ctx, `INSERT INTO datasets (id, owner, source_key, name, credit, created_at) VALUES ($1, $2, $3, $4, $5, $6)`,
		d.ID, d.Owner, d.Source.Key, d.Name, d.Credit, time.Now().UnixMilli())
}

// DeleteDataset deletes a dataset with its comparisons and their shares.
func (tx Tx) DeleteDataset(ctx context.Context, id string) error {
	return tx.exec(ctx, `DELETE FROM datasets WHERE id = $1`, id)
}

// Collect deletes the runs on a source that no card shows, and the source if no
// dataset has it. It returns their blobs, for the caller to delete after the commit.
func (tx Tx) Collect(ctx context.Context, source Source) (blobs []string, err error) {
	pictures, err := all(ctx, tx.Queries, itself[string], `DELETE FROM runs
		WHERE source_key = $1 AND NOT EXISTS (SELECT 1 FROM cards WHERE run_id = runs.id) RETURNING picture_blob`, source.Key)
	if err != nil {
		return nil, err
	}
	for _, picture := range pictures {
		if picture != "" {
			blobs = append(blobs, picture)
		}
	}
	gone, err := all(ctx, tx.Queries, (*Source).fields, `DELETE FROM sources
		WHERE key = $1 AND NOT EXISTS (SELECT 1 FROM datasets WHERE source_key = $1) RETURNING `+sourceColumns, source.Key)
	for _, s := range gone {
		blobs = append(blobs, s.FileBlob, s.TableBlob)
	}
	return blobs, err
}

// BlobsInUse lists every blob that a row refers to.
func (q Queries) BlobsInUse(ctx context.Context) ([]string, error) {
	return all(ctx, q, itself[string],
		`SELECT file_blob FROM sources UNION ALL SELECT table_blob FROM sources UNION ALL SELECT picture_blob FROM runs`)
}

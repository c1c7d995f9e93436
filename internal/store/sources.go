package store

import (
	"context"
	"slices"

	"lowdim/internal/ingest"
)

// File is an uploaded file.
type File struct {
	Key, Blob string
	Size      int64
}

// File finds a file by its key.
func (q Queries) File(ctx context.Context, key string) (File, error) {
	return one(ctx, q, func(f *File) []any { return []any{&f.Key, &f.Blob, &f.Size} }, `SELECT key, blob, size FROM files WHERE key = $1`, key)
}

// KeepFile stores a file, unless one with its key is stored.
func (tx Tx) KeepFile(ctx context.Context, f File) error {
	_, err := tx.SQL.ExecContext(ctx, `INSERT INTO files (key, blob, size) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, f.Key, f.Blob, f.Size)
	return err
}

// Source is the table that some options make of a file and its labels.
type Source struct {
	Key, FileKey, TableBlob string
	Outline                 Outline
}

// Outline is what is known of a table without loading it.
type Outline struct {
	Rows         int            `json:"rows"`
	Columns      int            `json:"columns"`
	LikelyLabel  string         `json:"likely_label"`
	LabelChoices []string       `json:"label_choices"`
	Options      ingest.Options `json:"options" doc:"How the file was to be read."`
	Reading      ingest.Reading `json:"reading" doc:"How it was read."`
	ReadSeconds  float64        `json:"read_seconds"`
}

const sourceColumns = `sources.key, file_key, table_blob, outline`

func (s *Source) fields() []any { return []any{&s.Key, &s.FileKey, &s.TableBlob, asJSON{&s.Outline}} }

// Source finds a source by its key.
func (q Queries) Source(ctx context.Context, key string) (Source, error) {
	return one(ctx, q, (*Source).fields, `SELECT `+sourceColumns+` FROM sources WHERE key = $1`, key)
}

// AddSource stores a source whose key is new.
func (tx Tx) AddSource(ctx context.Context, s Source) error {
	return tx.exec(ctx, `INSERT INTO sources (key, file_key, table_blob, outline) VALUES ($1, $2, $3, $4)`,
		s.Key, s.FileKey, s.TableBlob, asJSON{s.Outline})
}

// collections delete, in this order, what came of one file and is no longer referred to.
var collections = []string{
	`DELETE FROM runs WHERE source_key IN (SELECT key FROM sources WHERE file_key = $1)
		AND NOT EXISTS (SELECT 1 FROM cards WHERE run_id = runs.id) RETURNING picture_blob`,
	`DELETE FROM sources WHERE file_key = $1
		AND NOT EXISTS (SELECT 1 FROM datasets WHERE source_key = sources.key)
		AND NOT EXISTS (SELECT 1 FROM comparisons WHERE source_key = sources.key) RETURNING table_blob`,
	`DELETE FROM files WHERE key = $1
		AND NOT EXISTS (SELECT 1 FROM sources WHERE file_key = $1)
		AND NOT EXISTS (SELECT 1 FROM datasets WHERE labels_key = $1) RETURNING blob`,
}

// Collect deletes whatever is unused of some files, their sources and their runs.
// It returns the blobs, for the caller to delete after the commit.
func (tx Tx) Collect(ctx context.Context, fileKeys []string) (blobs []string, err error) {
	for _, query := range collections {
		for _, key := range fileKeys {
			freed, err := all(ctx, tx.Queries, itself[string], query, key)
			if err != nil {
				return nil, err
			}
			blobs = append(blobs, freed...)
		}
	}
	return slices.DeleteFunc(blobs, func(name string) bool { return name == "" }), nil // an unfinished run has none
}

// BlobsInUse lists every blob that a row refers to.
func (q Queries) BlobsInUse(ctx context.Context) ([]string, error) {
	return all(ctx, q, itself[string],
		`SELECT blob FROM files UNION ALL SELECT table_blob FROM sources UNION ALL SELECT picture_blob FROM runs`)
}

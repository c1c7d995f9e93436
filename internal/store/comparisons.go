package store

import (
	"context"
	"slices"
	"time"

	"lowdim/internal/analysis"
)

// Comparison is a grid of cards on one dataset, or a share of such a grid.
type Comparison struct {
	ID string
	// SharedFrom is empty unless this is a share.
	SharedFrom  string
	Description analysis.Description
	// Created is in Unix milliseconds.
	Created int64
	Dataset Heading
	Source  Source
}

const selectComparisons = `SELECT comparisons.id, COALESCE(shared_from, ''), description, comparisons.created_at, ` +
	headingColumns + `, ` + sourceColumns + ` FROM comparisons
	JOIN datasets ON datasets.id = dataset_id JOIN sources ON sources.key = comparisons.source_key `

func (c *Comparison) fields() []any {
	return slices.Concat([]any{&c.ID, &c.SharedFrom, asJSON{&c.Description}, &c.Created}, c.Dataset.fields(), c.Source.fields())
}

// Comparison finds a comparison or a share by its id.
func (q Queries) Comparison(ctx context.Context, id string) (Comparison, error) {
	return one(ctx, q, (*Comparison).fields, selectComparisons+`WHERE comparisons.id = $1`, id)
}

// ComparisonsOf lists an owner's comparisons, newest first.
func (q Queries) ComparisonsOf(ctx context.Context, owner string) ([]Comparison, error) {
	return all(ctx, q, (*Comparison).fields,
		selectComparisons+`WHERE owner = $1 AND shared_from IS NULL ORDER BY comparisons.created_at DESC`, owner)
}

// SharesOf lists the shares of a comparison, newest first.
func (q Queries) SharesOf(ctx context.Context, id string) ([]Comparison, error) {
	return all(ctx, q, (*Comparison).fields, selectComparisons+`WHERE shared_from = $1 ORDER BY comparisons.created_at DESC`, id)
}

// CountComparisons counts the comparisons and shares on a dataset.
func (q Queries) CountComparisons(ctx context.Context, datasetID string) (int, error) {
	return one(ctx, q, itself[int], `SELECT COUNT(*) FROM comparisons WHERE dataset_id = $1`, datasetID)
}

// PutComparison stores a new comparison, or the new description of an old one.
func (tx Tx) PutComparison(ctx context.Context, c Comparison) error {
	return tx.exec(ctx, `INSERT INTO comparisons (id, dataset_id, source_key, shared_from, description, created_at)
		VALUES ($1, $2, $3, NULLIF($4, ''), $5, $6) ON CONFLICT (id) DO UPDATE SET description = excluded.description`,
		c.ID, c.Dataset.ID, c.Source.Key, c.SharedFrom, asJSON{c.Description}, time.Now().UnixMilli())
}

// DeleteComparison deletes a comparison with its cards and shares.
func (tx Tx) DeleteComparison(ctx context.Context, id string) error {
	return tx.exec(ctx, `DELETE FROM comparisons WHERE id = $1`, id)
}

// Card is a place in a comparison's grid.
type Card struct {
	ID, Spec string
	// Run has no id, and the state Cancelled, when the card was cancelled.
	Run Status
}

// Cards lists the cards of a comparison in their order.
func (q Queries) Cards(ctx context.Context, comparisonID string) ([]Card, error) {
	fields := func(c *Card) []any {
		r := &c.Run
		return []any{&c.ID, &c.Spec, &r.ID, &r.State, &r.Stage, &r.Progress, &r.Error, asJSON{&r.Digest}, &r.PictureBlob}
	}
	return all(ctx, q, fields, `SELECT cards.id, spec, COALESCE(run_id, ''), COALESCE(state, 'cancelled'), COALESCE(stage, ''),
			COALESCE(progress, 0), COALESCE(error, ''), COALESCE(digest, 'null'), COALESCE(picture_blob, '')
		FROM cards LEFT JOIN runs ON runs.id = run_id WHERE comparison_id = $1 ORDER BY position`, comparisonID)
}

// PutCard adds a new card at the end of a comparison, or changes an old one in its place.
func (tx Tx) PutCard(ctx context.Context, comparisonID string, c Card) error {
	return tx.exec(ctx, `INSERT INTO cards (id, comparison_id, position, spec, run_id)
		VALUES ($1, $2, (SELECT COALESCE(MAX(position), 0) + 1 FROM cards WHERE comparison_id = $2), $3, NULLIF($4, ''))
		ON CONFLICT (id) DO UPDATE SET spec = excluded.spec, run_id = excluded.run_id`, c.ID, comparisonID, c.Spec, c.Run.ID)
}

// DeleteCard deletes a card.
func (tx Tx) DeleteCard(ctx context.Context, id string) error {
	return tx.exec(ctx, `DELETE FROM cards WHERE id = $1`, id)
}

package session

import (
	"context"
	"crypto/rand"

	"lowdim/internal/analysis"
	"lowdim/internal/blob"
	"lowdim/internal/compute"
	"lowdim/internal/compute/catalog"
	"lowdim/internal/store"
	"lowdim/internal/table"
)

// Board is a comparison or a share, with its cards as they now stand.
type Board struct {
	store.Comparison
	Cards []store.Card
}

// Compare starts a comparison of a dataset and returns its id. Given no specs, it takes every method that suits the data.
func (s Session) Compare(ctx context.Context, datasetID string, choices analysis.Choices, specs []compute.Spec) (string, error) {
	dataset, err := s.dataset(ctx, s.db.Queries, datasetID)
	if err != nil {
		return "", err
	}
	board := Board{Comparison: store.Comparison{ID: rand.Text(), Dataset: dataset.Heading, Source: dataset.Source}}
	if board.Description, err = s.describe(ctx, dataset.Source, choices); err != nil {
		return "", err
	}
	if len(specs) == 0 {
		specs = catalog.Defaults(board.Description.Shape())
	}
	return board.ID, s.db.Write(ctx, func(tx store.Tx) error {
		if err := s.unchanged(ctx, tx, dataset); err != nil {
			return err
		}
		if err := tx.PutComparison(ctx, board.Comparison); err != nil {
			return err
		}
		for _, spec := range specs {
			if _, err := s.addCard(ctx, tx, &board, spec); err != nil {
				return err
			}
		}
		return nil
	})
}

// describe prepares the table once here, so that choices which cannot work are refused before anything is queued.
func (s Session) describe(ctx context.Context, source store.Source, choices analysis.Choices) (description analysis.Description, err error) {
	err = s.withTable(ctx, source, func(t *table.Table) error {
		prepared, err := analysis.Prepare(t, choices, s.Limits.Cells)
		if err == nil {
			description = prepared.Describe()
		}
		return err
	})
	return description, err
}

// Comparison returns one of the visitor's comparisons.
func (s Session) Comparison(ctx context.Context, id string) (Board, error) {
	return s.owned(ctx, s.db.Queries, id)
}

func (s Session) owned(ctx context.Context, q store.Queries, id string) (Board, error) {
	board, err := load(ctx, q, id, func(c store.Comparison) bool { return c.SharedFrom == "" && c.Dataset.Owner == s.owner })
	return board, notFound(err, "comparison")
}

// load returns a board, as absent unless it is visible.
func load(ctx context.Context, q store.Queries, id string, visible func(store.Comparison) bool) (Board, error) {
	comparison, err := q.Comparison(ctx, id)
	if err != nil {
		return Board{}, err
	}
	if !visible(comparison) {
		return Board{}, store.ErrAbsent
	}
	cards, err := q.Cards(ctx, id)
	return Board{comparison, cards}, err
}

// Comparisons lists the visitor's comparisons, newest first.
func (s Session) Comparisons(ctx context.Context) ([]store.Comparison, error) {
	return s.db.ComparisonsOf(ctx, s.owner)
}

// edit changes one of the visitor's comparisons in a transaction.
func (s Session) edit(ctx context.Context, id string, apply func(store.Tx, *Board) error) error {
	return s.change(ctx, func(tx store.Tx) ([]string, error) {
		board, err := s.owned(ctx, tx.Queries, id)
		if err != nil {
			return nil, err
		}
		dataset, err := tx.Dataset(ctx, board.Dataset.ID)
		if err != nil {
			return nil, err
		}
		return dataset.FileKeys(), apply(tx, &board)
	})
}

// Reconfigure changes a comparison's label, scaling and seed, and runs its cards again. Its links stay as they were.
func (s Session) Reconfigure(ctx context.Context, id, label, scale string, seed uint64) error {
	board, err := s.Comparison(ctx, id)
	if err != nil {
		return err
	}
	choices := board.Description.Choices()
	choices.Label, choices.Scale, choices.Seed = &label, scale, seed
	description, err := s.describe(ctx, board.Source, choices)
	if err != nil {
		return err
	}
	return s.edit(ctx, id, func(tx store.Tx, board *Board) error {
		board.Description = description
		for _, card := range board.Cards {
			spec, err := catalog.Parse(card.Spec)
			if err == nil && card.Run.State != analysis.Cancelled {
				err = s.putCard(ctx, tx, board, card.ID, spec)
			}
			if err != nil {
				return err
			}
		}
		return tx.PutComparison(ctx, board.Comparison)
	})
}

// DeleteComparison deletes a comparison and its links. Its dataset stays.
func (s Session) DeleteComparison(ctx context.Context, id string) error {
	return s.edit(ctx, id, func(tx store.Tx, _ *Board) error { return tx.DeleteComparison(ctx, id) })
}

// DeleteWithData is DeleteComparison, but the dataset goes too unless another comparison has it.
func (s Session) DeleteWithData(ctx context.Context, id string) error {
	return s.edit(ctx, id, func(tx store.Tx, board *Board) error {
		if err := tx.DeleteComparison(ctx, id); err != nil {
			return err
		}
		if others, err := tx.CountComparisons(ctx, board.Dataset.ID); err != nil || others > 0 {
			return err
		}
		return tx.DeleteDataset(ctx, board.Dataset.ID)
	})
}

// Picture loads the result on one of a board's cards.
func (s Session) Picture(run store.Status) (picture *analysis.Picture, err error) {
	err = s.blobs.Read(run.PictureBlob, func(content blob.Content) error {
		picture, err = analysis.DecodePicture(content)
		return err
	})
	return picture, err
}

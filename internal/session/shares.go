package session

import (
	"context"
	"crypto/rand"

	"lowdim/internal/store"
)

// Share freezes a comparison as it stands, and returns the id of the copy. Runs that
// are still going fill in; nothing that the owner does to the comparison changes it.
func (s Session) Share(ctx context.Context, comparisonID string) (string, error) {
	id := rand.Text()
	return id, s.edit(ctx, comparisonID, func(tx store.Tx, board *Board) error {
		board.ID, board.SharedFrom = id, comparisonID
		if err := tx.PutComparison(ctx, board.Comparison); err != nil {
			return err
		}
		for _, card := range board.Cards {
			card.ID = rand.Text()
			if err := tx.PutCard(ctx, id, card); err != nil {
				return err
			}
		}
		return nil
	})
}

// Shared returns a share, to anyone who knows its id.
func (s Session) Shared(ctx context.Context, id string) (Board, error) {
	board, err := load(ctx, s.db.Queries, id, func(c store.Comparison) bool { return c.SharedFrom != "" })
	return board, notFound(err, "link")
}

// Shares lists the shares of one of the visitor's comparisons, newest first.
func (s Session) Shares(ctx context.Context, comparisonID string) ([]store.Comparison, error) {
	if _, err := s.Comparison(ctx, comparisonID); err != nil {
		return nil, err
	}
	return s.db.SharesOf(ctx, comparisonID)
}

// Unshare deletes one of the visitor's shares.
func (s Session) Unshare(ctx context.Context, id string) error {
	return s.change(ctx, func(tx store.Tx) ([]string, error) {
		share, err := load(ctx, tx.Queries, id, func(c store.Comparison) bool { return c.SharedFrom != "" && c.Dataset.Owner == s.owner })
		if err != nil {
			return nil, notFound(err, "link")
		}
		return []string{share.Source.FileKey}, tx.DeleteComparison(ctx, id)
	})
}

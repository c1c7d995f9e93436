package session

import (
	"context"
	"crypto/rand"
	"slices"

	"lowdim/internal/analysis"
	"lowdim/internal/compute"
	"lowdim/internal/compute/pipeline"
	"lowdim/internal/fault"
	"lowdim/internal/store"
)

// MaxCards is the most runs that one comparison holds.
const MaxCards = 24

// Card finds a card by its id.
func (b *Board) Card(id string) (store.Card, error) {
	return b.find("run", func(c store.Card) bool { return c.ID == id })
}

// Result finds a finished run by its id.
func (b *Board) Result(id string) (store.Status, error) {
	card, err := b.find("result", func(c store.Card) bool { return c.Run.ID == id && c.Run.State == analysis.Done })
	return card.Run, err
}

func (b *Board) find(what string, match func(store.Card) bool) (store.Card, error) {
	if i := slices.IndexFunc(b.Cards, match); i >= 0 {
		return b.Cards[i], nil
	}
	return store.Card{}, notFound(store.ErrAbsent, what)
}

// AddCard adds a run to the end of a comparison, and returns its card's id.
func (s Session) AddCard(ctx context.Context, comparisonID string, spec compute.Spec) (id string, err error) {
	err = s.edit(ctx, comparisonID, func(tx store.Tx, board *Board) error {
		id, err = s.addCard(ctx, tx, board, spec)
		return err
	})
	return id, err
}

// ChangeCard runs another spec in a card's place, or the same one again after a failure or a cancellation.
func (s Session) ChangeCard(ctx context.Context, comparisonID, id string, spec compute.Spec) error {
	return s.editCard(ctx, comparisonID, id, func(tx store.Tx, board *Board, _ store.Card) error {
		return s.putCard(ctx, tx, board, id, spec)
	})
}

// CancelCard stops waiting for an unfinished run. The fit itself stops unless another card wants it.
func (s Session) CancelCard(ctx context.Context, comparisonID, id string) error {
	return s.editCard(ctx, comparisonID, id, func(tx store.Tx, _ *Board, card store.Card) error {
		if !card.Run.State.Pending() {
			return nil
		}
		return tx.PutCard(ctx, comparisonID, store.Card{ID: id, Spec: card.Spec})
	})
}

// RemoveCard takes a card out of a comparison.
func (s Session) RemoveCard(ctx context.Context, comparisonID, id string) error {
	return s.editCard(ctx, comparisonID, id, func(tx store.Tx, _ *Board, _ store.Card) error { return tx.DeleteCard(ctx, id) })
}

func (s Session) editCard(ctx context.Context, comparisonID, id string, apply func(store.Tx, *Board, store.Card) error) error {
	return s.edit(ctx, comparisonID, func(tx store.Tx, board *Board) error {
		card, err := board.Card(id)
		if err != nil {
			return err
		}
		return apply(tx, board, card)
	})
}

func (s Session) addCard(ctx context.Context, tx store.Tx, board *Board, spec compute.Spec) (string, error) {
	if len(board.Cards) >= MaxCards {
		return "", fault.New(fault.Invalid, "A comparison holds at most %d runs. Remove one, or start another comparison.", MaxCards)
	}
	id := rand.Text()
	board.Cards = append(board.Cards, store.Card{ID: id})
	return id, s.putCard(ctx, tx, board, id, spec)
}

// putCard points a card at the run for a spec. Equal requests, from anyone, have the same key and so share one fit.
func (s Session) putCard(ctx context.Context, tx store.Tx, board *Board, id string, spec compute.Spec) error {
	source, settings := board.Source.Key, board.Description.Settings
	key := hash(source, settings, pipeline.Revision, spec.Method.Name, spec.Method.Revision, spec.Params)
	ticket, fresh, err := tx.EnsureRun(ctx, key, source, store.Task{Settings: settings, Spec: spec.String()})
	if err == nil && fresh {
		if refusal := (pipeline.Request{Spec: spec, Budget: s.budget}).Admit(board.Description.Shape()); refusal != nil {
			err = tx.Fail(ctx, ticket, refusal.Error())
		} else {
			err = s.queue.Enqueue(ctx, tx, ticket)
		}
	}
	if err != nil {
		return err
	}
	return tx.PutCard(ctx, board.ID, store.Card{ID: id, Spec: spec.String(), Run: store.Status{ID: ticket.Run}})
}

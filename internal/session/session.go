// Package session is what a visitor can do: keep datasets, compare methods on them, and share the result.
// It alone decides who may see and change what. Whatever is someone else's is reported as not found.
package session

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"log/slog"

	"golang.org/x/sync/semaphore"

	"lowdim/internal/blob"
	"lowdim/internal/fault"
	"lowdim/internal/ingest"
	"lowdim/internal/store"
)

// Queue gets runs done.
type Queue interface {
	// Enqueue takes effect when the transaction commits.
	Enqueue(ctx context.Context, tx store.Tx, ticket store.Ticket) error
}

// Service holds what all sessions share.
type Service struct {
	// Limits bounds what is read.
	Limits ingest.Limits

	db     *store.DB
	blobs  *blob.Folder
	queue  Queue
	budget int64
	// loading bounds the bytes of the tables that are in memory at once.
	loading *semaphore.Weighted
}

const loadingRoom = 1 << 30

// New returns a service that refuses any run that would need more than budget bytes.
func New(db *store.DB, blobs *blob.Folder, queue Queue, limits ingest.Limits, budget int64) *Service {
	return &Service{limits, db, blobs, queue, budget, semaphore.NewWeighted(loadingRoom)}
}

// Session acts for one visitor.
type Session struct {
	*Service
	owner string
}

// For returns the session of whoever holds the secret. Only its hash is stored.
func (s *Service) For(secret string) Session { return Session{s, hash(secret)} }

// hash returns a key that depends on all its parts.
func hash(parts ...any) string {
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode(parts); err != nil {
		panic(err) // the parts are plain values
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// notFound words an absent row for the user, and passes other errors on.
func notFound(err error, what string) error {
	if errors.Is(err, store.ErrAbsent) {
		return fault.New(fault.NotFound, "There is no such %s. It may have been deleted, or made in another browser.", what)
	}
	return err
}

// change runs a transaction, and then removes whatever it left unused of the files whose keys it returns.
func (s *Service) change(ctx context.Context, edit func(store.Tx) (fileKeys []string, err error)) error {
	var unused []string
	err := s.db.Write(ctx, func(tx store.Tx) error {
		fileKeys, err := edit(tx)
		if err == nil {
			unused, err = tx.Collect(ctx, fileKeys)
		}
		return err
	})
	if err == nil {
		s.discard(unused...)
	}
	return err
}

// discard deletes blobs that nothing refers to. Any that stay are swept up later.
func (s *Service) discard(blobs ...string) {
	if err := s.blobs.Delete(blobs...); err != nil {
		slog.Warn("deleting unused blobs", "error", err)
	}
}

// withMemory runs load once there is room for a table of that many bytes.
func (s *Service) withMemory(ctx context.Context, size int64, load func() error) error {
	size = min(size, loadingRoom*3/4) // so that small tables can always pass a huge one
	if err := s.loading.Acquire(ctx, size); err != nil {
		return err
	}
	defer s.loading.Release(size)
	return load()
}

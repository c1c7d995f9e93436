package jobs

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"lowdim/internal/fault"
	"lowdim/internal/store"
)

// beatEvery is how often progress is stored, and so also how soon a cancelled fit stops.
const beatEvery = 200 * time.Millisecond

// work does the run that a ticket is for, and stores how it ended.
func (q *Queue) work(ctx context.Context, ticket store.Ticket) error {
	work, err := q.db.Work(ctx, ticket)
	if err != nil {
		return unlessSuperseded(err)
	}

	fitting, stop := context.WithCancel(ctx)
	var (
		latest atomic.Pointer[report]
		heart  sync.WaitGroup
	)
	latest.Store(&report{Stage: "Preparing the table"})
	heart.Go(func() {
		q.beat(fitting, ticket, &latest)
		stop()
	})
	result, err := q.fitInChild(fitting, work, latest.Store)
	interrupted := fitting.Err()
	stop()
	heart.Wait()

	ctx = context.WithoutCancel(ctx) // the ending is stored even during a shutdown
	stored := q.db.Write(ctx, func(tx store.Tx) error {
		switch {
		case err == nil:
			return tx.Finish(ctx, ticket, result.digest, result.blob)
		case errors.Is(interrupted, context.DeadlineExceeded):
			return tx.Fail(ctx, ticket, "This run took more than six hours, and was stopped. Use fewer rows or smaller settings.")
		case interrupted != nil:
			return q.requeue(ctx, tx, ticket, 0)
		}
		kind, message := fault.Describe(err)
		if kind == fault.Internal {
			slog.Error("a run failed", "spec", work.Task.Spec, "error", err)
		}
		return tx.Fail(ctx, ticket, message)
	})
	if err == nil && errors.Is(stored, store.ErrAbsent) {
		return q.blobs.Delete(result.blob)
	}
	return unlessSuperseded(stored)
}

// beat stores the latest progress until ctx ends or the run is no longer wanted.
func (q *Queue) beat(ctx context.Context, ticket store.Ticket, latest *atomic.Pointer[report]) {
	// A write is left to finish: cutting one short would cost the only connection that can write.
	writing := context.WithoutCancel(ctx)
	every(ctx, beatEvery, func() bool {
		progress := latest.Load()
		err := q.db.Write(writing, func(tx store.Tx) error { return tx.Beat(writing, ticket, progress.Stage, progress.Done) })
		if unlessSuperseded(err) != nil {
			slog.Warn("storing a heartbeat", "error", err)
		}
		return !errors.Is(err, store.ErrAbsent)
	})
}

// every calls do now and at each interval, until ctx ends or do returns false.
func every(ctx context.Context, interval time.Duration, do func() bool) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for do() {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

func (q *Queue) requeue(ctx context.Context, tx store.Tx, ticket store.Ticket, deaths int) error {
	next, err := tx.Reissue(ctx, ticket, deaths)
	if err != nil {
		return err
	}
	return q.Enqueue(ctx, tx, next)
}

package jobs

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/riverqueue/river/rivertype"

	"lowdim/internal/analysis"
	"lowdim/internal/store"
)

const (
	// deadAfter is how long a worker may be silent before its run is given to another.
	deadAfter = 5 * time.Second
	// mostDeaths is how many workers may die on a run before it fails, lest it be what kills them.
	mostDeaths = 3
	// orphanAfter is far longer than a blob waits for the row that refers to it.
	orphanAfter = 24 * time.Hour
)

// maintain clears up after crashes until ctx ends.
func (q *Queue) maintain(ctx context.Context) {
	var chores sync.WaitGroup
	repeat := func(interval time.Duration, name string, chore func(context.Context, time.Time) error) {
		chores.Go(func() {
			every(ctx, interval, func() bool {
				if err := chore(ctx, time.Now()); err != nil && ctx.Err() == nil {
					slog.Warn(name, "error", err)
				}
				return true
			})
		})
	}
	repeat(time.Second, "recovering runs", q.recoverRuns)
	repeat(time.Hour, "sweeping blobs", q.sweepBlobs)
	chores.Wait()
}

// recoverRuns queues again the runs whose worker has died.
func (q *Queue) recoverRuns(ctx context.Context, now time.Time) error {
	cutoff := now.Add(-deadAfter)
	silent, err := q.db.SilentSince(ctx, cutoff)
	errs := []error{err}
	for _, run := range silent {
		if waiting, err := q.stillWaiting(ctx, run, cutoff); waiting || err != nil {
			errs = append(errs, err)
			continue
		}
		errs = append(errs, unlessSuperseded(q.db.Write(ctx, func(tx store.Tx) error {
			if run.Deaths+1 >= mostDeaths {
				return tx.Fail(ctx, run.Ticket, "The server stopped three times during this run. Try again with fewer rows or smaller settings.")
			}
			return q.requeue(ctx, tx, run.Ticket, 1)
		})))
	}
	return errors.Join(errs...)
}

// stillWaiting tells a run that awaits its turn from one whose worker took the job and died before its first heartbeat.
func (q *Queue) stillWaiting(ctx context.Context, run store.Silent, cutoff time.Time) (bool, error) {
	if run.State != analysis.Queued {
		return false, nil
	}
	job, err := q.river.JobGet(ctx, run.Job)
	if errors.Is(err, rivertype.ErrNotFound) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return job.AttemptedAt == nil || job.AttemptedAt.After(cutoff), nil
}

// sweepBlobs deletes the blobs that a crash left without a row.
func (q *Queue) sweepBlobs(ctx context.Context, now time.Time) error {
	old, err := q.blobs.WrittenBefore(now.Add(-orphanAfter))
	if err != nil {
		return err
	}
	used, err := q.db.BlobsInUse(ctx)
	if err != nil {
		return err
	}
	slices.Sort(used)
	return q.blobs.Delete(slices.DeleteFunc(old, func(name string) bool {
		_, found := slices.BinarySearch(used, name)
		return found
	})...)
}

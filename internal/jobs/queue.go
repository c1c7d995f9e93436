// Package jobs gets runs done: it queues them with River, fits each in a child process, and recovers those whose worker died.
package jobs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"

	"lowdim/internal/blob"
	"lowdim/internal/store"
)

// longestRun is when a fit is given up on.
const longestRun = 6 * time.Hour

// Config says how runs are worked.
type Config struct {
	// Workers is how many fits run at once.
	Workers int
	// Budget is the memory that each may use, in bytes.
	Budget int64
	// Child is the command line of a process that calls Serve.
	Child []string
}

// Queue is the queue and its workers.
type Queue struct {
	db     *store.DB
	blobs  *blob.Folder
	config Config
	river  *river.Client[*sql.Tx]
}

// job is a ticket as River carries it.
type job struct{ store.Ticket }

func (job) Kind() string { return "fit" }

// Open brings River's tables up to date. No work is done until Run.
func Open(ctx context.Context, db *store.DB, blobs *blob.Folder, config Config) (*Queue, error) {
	driver, logger := riversqlite.New(db.Writer), slog.New(warningsOnly{slog.Default().Handler()})
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: logger})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("migrate the queue: %w", err)
	}

	q, workers := &Queue{db: db, blobs: blobs, config: config}, river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, j *river.Job[job]) error { return q.work(ctx, j.Args.Ticket) }))
	q.river, err = river.NewClient(driver, &river.Config{
		Queues:        map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: config.Workers}},
		Workers:       workers,
		Logger:        logger,
		FetchCooldown: river.FetchCooldownMin,
		JobTimeout:    longestRun,
		// River would notice a dead worker only after the timeout. The heartbeat does so in seconds, and makes the retries.
		MaxAttempts: 1,
	})
	if err != nil {
		return nil, fmt.Errorf("open the queue: %w", err)
	}
	return q, nil
}

// warningsOnly spares the log River's routine reports.
type warningsOnly struct{ slog.Handler }

func (warningsOnly) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }

// Enqueue adds a job for the ticket, which takes effect when the transaction commits.
func (q *Queue) Enqueue(ctx context.Context, tx store.Tx, ticket store.Ticket) error {
	inserted, err := q.river.InsertTx(ctx, tx.SQL, job{ticket}, nil)
	if err != nil {
		return fmt.Errorf("enqueue: %w", err)
	}
	return tx.SetJob(ctx, ticket, inserted.Job.ID)
}

// Run works until ctx ends. The fits then under way are stopped, and go back in the queue.
func (q *Queue) Run(ctx context.Context) error {
	if err := q.river.Start(context.WithoutCancel(ctx)); err != nil {
		return fmt.Errorf("start the queue: %w", err)
	}
	q.maintain(ctx)
	return q.river.StopAndCancel(context.WithoutCancel(ctx))
}

// unlessSuperseded drops the error of a ticket that is no longer good: someone else has dealt with the run.
func unlessSuperseded(err error) error {
	if errors.Is(err, store.ErrAbsent) {
		return nil
	}
	return err
}

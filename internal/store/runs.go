package store

import (
	"context"
	"crypto/rand"
	"time"

	"lowdim/internal/analysis"
)

// Task is what a run computes from its source.
type Task struct {
	Settings analysis.Settings `json:"settings"`
	Spec     string            `json:"spec"`
}

// Status is how far a run has got, and what it found.
type Status struct {
	ID          string
	State       analysis.State
	Stage       string
	Progress    float64
	Error       string
	Digest      analysis.Digest
	PictureBlob string
}

// Ticket is one attempt's right to work on a run. Every method that takes one returns
// ErrAbsent once the run has ended, been deleted, or been given to a later attempt.
type Ticket struct {
	Run     string `json:"run"`
	Attempt int    `json:"attempt"`
}

const holdsTicket = ` WHERE id = $1 AND attempt = $2 AND state IN ('queued', 'running')`

// EnsureRun returns the run with this key. One that is new or had failed is left
// queued, and comes back as fresh: the caller must then enqueue it or fail it.
func (tx Tx) EnsureRun(ctx context.Context, key, sourceKey string, task Task) (ticket Ticket, fresh bool, err error) {
	fields := func(t *Ticket) []any { return []any{&t.Run, &t.Attempt} }
	changed, err := all(ctx, tx.Queries, fields, `INSERT INTO runs (id, key, source_key, task, state) VALUES ($1, $2, $3, $4, 'queued')
		ON CONFLICT (key) DO UPDATE SET state = 'queued', attempt = runs.attempt + 1, deaths = 0, error = '' WHERE runs.state = 'failed'
		RETURNING id, attempt`, rand.Text(), key, sourceKey, asJSON{task})
	if err != nil {
		return Ticket{}, false, err
	}
	if len(changed) > 0 {
		return changed[0], true, nil
	}
	ticket, err = one(ctx, tx.Queries, fields, `SELECT id, attempt FROM runs WHERE key = $1`, key)
	return ticket, false, err
}

// SetJob records which job of the queue carries the ticket.
func (tx Tx) SetJob(ctx context.Context, t Ticket, job int64) error {
	return tx.exec(ctx, `UPDATE runs SET job_id = $3, heartbeat = $4`+holdsTicket, t.Run, t.Attempt, job, time.Now().UnixMilli())
}

// Work is what a worker needs to do a run.
type Work struct {
	Task      Task
	TableBlob string
}

// Work returns what the ticket is for.
func (q Queries) Work(ctx context.Context, t Ticket) (Work, error) {
	return one(ctx, q, func(w *Work) []any { return []any{asJSON{&w.Task}, &w.TableBlob} },
		`SELECT task, table_blob FROM runs JOIN sources ON sources.key = source_key`+holdsTicket, t.Run, t.Attempt)
}

// Beat marks the run as running, and its worker as alive.
func (tx Tx) Beat(ctx context.Context, t Ticket, stage string, progress float64) error {
	return tx.exec(ctx, `UPDATE runs SET state = 'running', stage = $3, progress = $4, heartbeat = $5`+holdsTicket,
		t.Run, t.Attempt, stage, progress, time.Now().UnixMilli())
}

// Finish gives the run its result.
func (tx Tx) Finish(ctx context.Context, t Ticket, digest analysis.Digest, pictureBlob string) error {
	return tx.exec(ctx, `UPDATE runs SET state = 'done', stage = '', progress = 0, digest = $3, picture_blob = $4`+holdsTicket,
		t.Run, t.Attempt, asJSON{digest}, pictureBlob)
}

// Fail ends the run with a message for the user.
func (tx Tx) Fail(ctx context.Context, t Ticket, message string) error {
	return tx.exec(ctx, `UPDATE runs SET state = 'failed', stage = '', progress = 0, error = $3`+holdsTicket, t.Run, t.Attempt, message)
}

// Reissue voids the ticket, adds to the run's count of deaths, and returns the next ticket for the caller to enqueue.
func (tx Tx) Reissue(ctx context.Context, t Ticket, deaths int) (Ticket, error) {
	return Ticket{t.Run, t.Attempt + 1}, tx.exec(ctx,
		`UPDATE runs SET state = 'queued', stage = '', progress = 0, attempt = attempt + 1, deaths = deaths + $3`+holdsTicket,
		t.Run, t.Attempt, deaths)
}

// Silent is an unfinished run that has not been heard from.
type Silent struct {
	Ticket Ticket
	State  analysis.State
	Job    int64
	Deaths int
}

// SilentSince lists the unfinished runs whose last heartbeat came before t.
func (q Queries) SilentSince(ctx context.Context, t time.Time) ([]Silent, error) {
	return all(ctx, q, func(s *Silent) []any { return []any{&s.Ticket.Run, &s.Ticket.Attempt, &s.State, &s.Job, &s.Deaths} },
		`SELECT id, attempt, state, job_id, deaths FROM runs WHERE state IN ('queued', 'running') AND heartbeat < $1`, t.UnixMilli())
}

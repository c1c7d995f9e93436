package jobs

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/analysis"
	"lowdim/internal/blob"
	"lowdim/internal/pack"
	"lowdim/internal/store"
	"lowdim/internal/table"
)

// TestMain lets the test binary be a child: one that works, or one that dies halfway through its picture.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "work":
		check(Serve(context.Background(), os.Stdin, os.Stdout))
	case "die":
		check(pack.Write(os.Stdout, report{Digest: &analysis.Digest{}, Size: 1000}))
		os.Exit(9)
	default:
		m.Run()
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// fixture is a queue that is not started, with one card whose run is waiting in it.
type fixture struct {
	*Queue
	ctx    context.Context
	ticket store.Ticket
}

func newFixture(t *testing.T, child string) fixture {
	t.Helper()
	ctx, folder := t.Context(), t.TempDir()
	db, blobs := must(store.Open(ctx, filepath.Join(folder, "a #1? 100%.db"))), must(blob.OpenFolder(filepath.Join(folder, "blobs")))
	t.Cleanup(func() { check(db.Close()) })
	f := fixture{Queue: must(Open(ctx, db, blobs, Config{1, 1 << 30, []string{must(os.Executable()), child}})), ctx: ctx}

	numbers := table.FromMatrix(mat.NewDense(3, 2, []float64{1, 5, 2, 3, 8, 1}))
	dataset := store.Dataset{Heading: store.Heading{ID: "dataset"}, Source: store.Source{Key: "source", FileKey: "file", TableBlob: must(blobs.Put(numbers.Encode))}}
	check(db.Write(ctx, func(tx store.Tx) (err error) {
		check(errors.Join(tx.KeepFile(ctx, store.File{Key: "file"}), tx.AddSource(ctx, dataset.Source), tx.PutDataset(ctx, dataset)))
		f.ticket, _, err = tx.EnsureRun(ctx, "key", "source", store.Task{Spec: "pca"})
		return errors.Join(err, f.Enqueue(ctx, tx, f.ticket),
			tx.PutComparison(ctx, store.Comparison{ID: "board", Dataset: dataset.Heading, Source: dataset.Source}),
			tx.PutCard(ctx, "board", store.Card{ID: "card", Run: store.Status{ID: f.ticket.Run}}))
	}))
	return f
}

func (f fixture) run() store.Status { return must(f.db.Cards(f.ctx, "board"))[0].Run }

func (f fixture) blobNames() []string { return must(f.blobs.WrittenBefore(time.Now().Add(time.Hour))) }

func (f fixture) beatOnce(ticket store.Ticket) error {
	return f.db.Write(f.ctx, func(tx store.Tx) error { return tx.Beat(f.ctx, ticket, "Working", 0) })
}

func afterSilence() time.Time { return time.Now().Add(2 * deadAfter) }

func TestAChildThatDiesFailsItsRunAndLeavesNoPicture(t *testing.T) {
	f := newFixture(t, "die")
	check(f.work(f.ctx, f.ticket))
	if run := f.run(); run.State != analysis.Failed || !strings.Contains(run.Error, "memory") || len(f.blobNames()) != 1 {
		t.Errorf("the run is %+v, and the blobs are %v", run, f.blobNames())
	}
}

func TestASilentRunGoesToANewAttemptWhichAloneMayWrite(t *testing.T) {
	f := newFixture(t, "work")
	check(f.beatOnce(f.ticket))
	if check(f.recoverRuns(f.ctx, time.Now().Add(-time.Minute))); f.run().State != analysis.Running {
		t.Fatal("a run with a fresh heartbeat was taken away")
	}
	check(f.recoverRuns(f.ctx, afterSilence()))
	if check(f.work(f.ctx, f.ticket)); f.run().State != analysis.Queued || !errors.Is(f.beatOnce(f.ticket), store.ErrAbsent) {
		t.Fatalf("the old attempt could still write: %+v", f.run())
	}
	check(f.work(f.ctx, store.Ticket{Run: f.ticket.Run, Attempt: 1}))
	if run := f.run(); run.State != analysis.Done || len(run.Digest.Shares) != 2 {
		t.Errorf("the run is %+v", run)
	}
}

func TestAQueuedRunIsRecoveredOnlyIfItsJobWasTaken(t *testing.T) {
	f := newFixture(t, "work")
	attempt := func() int {
		check(f.recoverRuns(f.ctx, afterSilence()))
		return must(f.db.SilentSince(f.ctx, afterSilence()))[0].Ticket.Attempt
	}
	if attempt() != 0 {
		t.Error("a run that awaits its turn was queued again")
	}
	must(f.db.Writer.ExecContext(f.ctx, `UPDATE river_job SET state = 'running', attempted_at = created_at`))
	if attempt() != 1 {
		t.Error("a run whose worker died before its first heartbeat was not queued again")
	}
}

func TestARunThatKeepsDyingFails(t *testing.T) {
	f := newFixture(t, "work")
	for attempt := range mostDeaths {
		check(f.beatOnce(store.Ticket{Run: f.ticket.Run, Attempt: attempt}))
		check(f.recoverRuns(f.ctx, afterSilence()))
	}
	if run := f.run(); run.State != analysis.Failed || !strings.Contains(run.Error, "three times") {
		t.Errorf("the run is %+v", run)
	}
}

func TestOnlyOldUnusedBlobsAreSwept(t *testing.T) {
	f := newFixture(t, "work")
	check(f.work(f.ctx, f.ticket))
	used := f.blobNames()
	must(f.blobs.Put(func(io.Writer) error { return nil }))
	if check(f.sweepBlobs(f.ctx, time.Now())); len(f.blobNames()) != 3 {
		t.Error("a blob that may yet get its row was swept")
	}
	if check(f.sweepBlobs(f.ctx, time.Now().Add(2*orphanAfter))); !slices.Equal(f.blobNames(), used) {
		t.Errorf("the blobs are %v, want %v", f.blobNames(), used)
	}
}

package jobs

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"runtime/debug"

	"lowdim/internal/analysis"
	"lowdim/internal/compute"
	"lowdim/internal/compute/catalog"
	"lowdim/internal/compute/pipeline"
	"lowdim/internal/fault"
	"lowdim/internal/pack"
	"lowdim/internal/store"
	"lowdim/internal/table"
)

// order is what a child reads first. The table follows it.
type order struct {
	Task   store.Task
	Budget int64
}

// report is what a child writes: any number with progress, then one with a Failure or a Digest.
type report struct {
	Stage string
	Done  float64

	Failure *fault.Error
	Digest  *analysis.Digest
	// Size is the length of the picture that follows a Digest.
	Size int64
}

// Serve is the child's side of a run. It needs no database and no files, and gives up when its input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	picture, err := fit(ctx, bufio.NewReader(in), reportTo(out))
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return pack.Write(out, report{Failure: refusal})
	}
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := picture.Encode(&encoded); err != nil {
		return err
	}
	if err := pack.Write(out, report{Digest: new(picture.Digest()), Size: int64(encoded.Len())}); err != nil {
		return err
	}
	_, err = encoded.WriteTo(out)
	return err
}

func fit(ctx context.Context, in io.Reader, progress compute.Progress) (*analysis.Picture, error) {
	var o order
	if err := pack.Read(in, &o); err != nil {
		return nil, err
	}
	debug.SetMemoryLimit(o.Budget)
	t, err := table.Decode(in)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, in)
		cancel()
	}()

	spec, err := catalog.Parse(o.Task.Spec)
	if err != nil {
		return nil, err
	}
	prepared, err := analysis.Prepare(t, o.Task.Settings.Choices(), math.MaxInt64) // the server has checked its limit
	if err != nil {
		return nil, err
	}
	return prepared.Run(ctx, pipeline.Request{Spec: spec, Budget: o.Budget}, progress)
}

func reportTo(out io.Writer) compute.Progress {
	return compute.Progress(func(stage string, done float64) {
		_ = pack.Write(out, report{Stage: stage, Done: done}) // a parent that has gone also ends the input
	}).Throttled(beatEvery / 4)
}

package jobs

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os/exec"
	"sync"

	"lowdim/internal/analysis"
	"lowdim/internal/blob"
	"lowdim/internal/fault"
	"lowdim/internal/pack"
	"lowdim/internal/store"
)

// result is a stored picture.
type result struct {
	digest analysis.Digest
	blob   string
}

var errDied = fault.New(fault.Invalid,
	"This run stopped unexpectedly, most likely for lack of memory. Try again, or use fewer rows or smaller settings.")

// fitInChild does the work in a process of its own, which can be killed at any moment and can run out of memory alone.
func (q *Queue) fitInChild(ctx context.Context, work store.Work, progress func(*report)) (result, error) {
	child := exec.CommandContext(ctx, q.config.Child[0], q.config.Child[1:]...)
	var complaints bytes.Buffer
	child.Stderr = &complaints
	in, inErr := child.StdinPipe()
	out, outErr := child.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return result{}, err
	}
	if err := startHumbly(child); err != nil {
		return result{}, fmt.Errorf("start child: %w", err)
	}

	var (
		feeding sync.WaitGroup
		feedErr error
	)
	feeding.Go(func() {
		// The input stays open after the table: the child takes its end for the death of this process.
		if feedErr = q.feed(in, work); feedErr != nil {
			_ = in.Close()
		}
	})
	r, err := q.collect(bufio.NewReader(out), progress)
	_ = in.Close()
	feeding.Wait()
	_ = child.Wait() // whether its picture arrived whole says more than its status

	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		if ctx.Err() == nil {
			slog.Error("a fit died", "spec", work.Task.Spec, "status", child.ProcessState, "input", feedErr, "output", complaints.String())
		}
		return r, errDied
	}
	return r, err
}

func (q *Queue) feed(in io.Writer, work store.Work) error {
	if err := pack.Write(in, order{work.Task, q.config.Budget}); err != nil {
		return err
	}
	return q.blobs.Read(work.TableBlob, func(table blob.Content) error {
		_, err := io.Copy(in, table)
		return err
	})
}

func (q *Queue) collect(out io.Reader, progress func(*report)) (result, error) {
	for {
		var r report
		if err := pack.Read(out, &r); err != nil {
			return result{}, err
		}
		switch {
		case r.Failure != nil:
			return result{}, r.Failure
		case r.Digest != nil:
			name, err := q.blobs.Put(func(w io.Writer) error {
				_, err := io.CopyN(w, out, r.Size)
				return err
			})
			return result{*r.Digest, name}, err
		}
		progress(&r)
	}
}

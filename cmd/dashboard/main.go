// Command dashboard is Lowdim: it serves the dashboard, or runs its methods on a file.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"lowdim/internal/compute/linalg"
	"lowdim/internal/jobs"
)

type commands struct {
	Serve   serveCommand   `cmd:"" default:"withargs" help:"Serve the dashboard. This is the default."`
	Run     runCommand     `cmd:"" help:"Run methods on a file, and write the results to a folder."`
	Methods methodsCommand `cmd:"" help:"List the methods and their parameters."`
	Fit     fitCommand     `cmd:"" hidden:""`
}

// console is the streams of the process.
type console struct {
	in          io.Reader
	out, errOut io.Writer
}

// Exit statuses.
const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	linalg.Accelerate()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(execute(ctx, os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr}))
}

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string, c console) int {
	parser := kong.Must(&commands{},
		kong.Name("dashboard"), kong.Description("Compare ways of drawing a table in few dimensions."),
		kong.Writers(c.out, c.errOut), kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(c), preparations(), defaultLimits())
	command, err := parser.Parse(args)
	if err != nil {
		c.complain(fmt.Errorf("%w\nSee dashboard --help", err))
		return exitUsage
	}
	if err := command.Run(); err != nil {
		if errors.Is(err, context.Canceled) {
			err = errors.New("interrupted")
		}
		c.complain(err)
		return exitFailed
	}
	return 0
}

func (c console) complain(err error) { _, _ = fmt.Fprintln(c.errOut, "dashboard:", err) }

// fitCommand is the child process in which the server runs a fit.
type fitCommand struct{}

func (fitCommand) Run(ctx context.Context, c console) error { return jobs.Serve(ctx, c.in, c.out) }

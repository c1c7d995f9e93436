package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"lowdim/internal/blob"
	"lowdim/internal/jobs"
	"lowdim/internal/server"
	"lowdim/internal/session"
	"lowdim/internal/store"
)

type serveCommand struct {
	Addr    string     `default:"127.0.0.1:8080" help:"Where to listen. Use :8080 to let other computers in."`
	Data    string     `default:"lowdim-data" type:"path" placeholder:"DIR" help:"The folder for the database and the uploads (default: lowdim-data)."`
	Workers uint16     `placeholder:"N" help:"How many fits run at once (default: a quarter of the processors, and at least 2)."`
	Memory  memorySize `placeholder:"SIZE" help:"The most that one fit may need, such as 4GB (default: its share of 3/4 of the machine's)."`
	Limits  limitFlags `embed:"" group:"Limits"`
}

func (s *serveCommand) Run(ctx context.Context, c console) (err error) {
	config, err := s.jobsConfig()
	if err != nil {
		return err
	}
	blobs, err := blob.OpenFolder(filepath.Join(s.Data, "blobs"))
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, filepath.Join(s.Data, "lowdim.db"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	queue, err := jobs.Open(ctx, db, blobs, config)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	_, _ = fmt.Fprintf(c.out, "Lowdim is at http://%s\nIts data is in %s\n", browsable(listener.Addr()), s.Data)

	site := server.New(session.New(db, blobs, queue, s.Limits.limits(), config.Budget))
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return queue.Run(ctx) })
	group.Go(func() error { return site.Serve(ctx, listener) })
	return group.Wait()
}

func (s *serveCommand) jobsConfig() (jobs.Config, error) {
	workers := cmp.Or(int(s.Workers), max(2, runtime.GOMAXPROCS(0)/4))
	budget, err := s.Memory.orShareOfMachine(workers)
	if err != nil {
		return jobs.Config{}, err
	}
	self, err := os.Executable()
	return jobs.Config{Workers: workers, Budget: budget, Child: []string{self, "fit"}}, err
}

// browsable names this computer in place of an address that stands for all of its interfaces.
func browsable(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		if host, err := os.Hostname(); err == nil {
			return net.JoinHostPort(host, fmt.Sprint(tcp.Port))
		}
	}
	return address.String()
}

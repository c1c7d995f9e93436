// Package server is the HTTP face of the dashboard: its pages, their live updates, and the API.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"lowdim/internal/session"
	"lowdim/web/static"
)

// Server answers requests.
type Server struct {
	echo     *echo.Echo
	sessions *session.Service
	charts   *chartCache
	// closing ends the event streams, each of which would otherwise hold up a shutdown.
	closing chan struct{}
}

// New wires up the routes.
func New(sessions *session.Service) *Server {
	s := &Server{echo: echo.New(), sessions: sessions, charts: newChartCache(), closing: make(chan struct{})}
	e := s.echo
	e.HTTPErrorHandler = showError
	e.Use(middleware.RecoverWithConfig(middleware.RecoverConfig{DisablePrintStack: true, LogErrorFunc: withStack}))
	e.Use(secure, s.identify, compress())

	e.GET("/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	e.GET(static.Prefix+"*", echo.StaticDirectoryHandler(static.Files, true), cacheForGood)
	s.routeHome()
	s.routeData()
	s.routeBoards()
	s.routeAPI()
	return s
}

// Serve answers on the listener until ctx ends, and then lets the requests under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: s.echo, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	close(s.closing)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if err := server.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// audience is one of the two ways to reach a board: as its owner, or through a link.
type audience struct {
	// page and api are the paths that a board's id follows.
	page, api string
	// noun names a board in the API's description.
	noun string
	load func(session.Session, context.Context, string) (session.Board, error)
}

var (
	owner  = audience{"/c/", "/api/v1/comparisons/", "comparison", session.Session.Comparison}
	viewer = audience{"/s/", "/api/v1/shares/", "share", session.Session.Shared}
)

// audienceOf returns the way in which a board is reached.
func audienceOf(board session.Board) audience {
	if board.SharedFrom != "" {
		return viewer
	}
	return owner
}

package server

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"lowdim/internal/fault"
	"lowdim/internal/session"
	"lowdim/web/templates"
)

// lookEvery is how often a stream reads its board. Reading the database, rather than
// listening to the workers, sees a change whichever process made it.
const lookEvery = 80 * time.Millisecond

// stream sends the cards that a page is waiting for whenever they change, and ends when all have settled.
func (s *Server) stream(c echo.Context, load func() (session.Board, error)) error {
	ctx, out := c.Request().Context(), c.Response()
	out.Header().Set(echo.HeaderContentType, "text/event-stream")
	out.Header().Set("X-Accel-Buffering", "no") // asks a proxy not to hold events back
	out.WriteHeader(http.StatusOK)

	watched := watchlist{}
	for _, id := range c.QueryParams()["watch"] {
		watched[id] = nil
	}
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for {
		board, err := load()
		if kind, _ := fault.Describe(err); err != nil && kind != fault.NotFound { // a deleted board has no cards, and so settles
			return err
		}
		if watched, err = watched.send(ctx, out, board); err != nil {
			return err
		}
		if len(watched) == 0 {
			_, err := io.WriteString(out, "event: settled\ndata:\n\n")
			return err
		}
		out.Flush()
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return nil
		case <-s.closing:
			return nil
		}
	}
}

// watchlist holds the markup last sent for each card, by id.
type watchlist map[string][]byte

// send writes an event for each watched card that looks different, and returns those still to be watched.
func (w watchlist) send(ctx context.Context, out io.Writer, board session.Board) (watchlist, error) {
	pending := watchlist{}
	for _, card := range board.Cards {
		sent, watched := w[card.ID]
		if !watched {
			continue
		}
		view, err := cardView(board, card)
		if err != nil {
			return nil, err
		}
		html, err := markup(ctx, templates.CardChanged(view))
		if err == nil && !bytes.Equal(html, sent) {
			_, err = fmt.Fprintf(out, "data: %s\n\n", lineBreaks.Replace(string(html)))
		}
		if err != nil {
			return nil, err
		}
		if view.Pending {
			pending[card.ID] = html
		}
	}
	return pending, nil
}

// lineBreaks keeps a break in a user's text from ending an event.
var lineBreaks = strings.NewReplacer("\n", "&#10;", "\r", "&#13;")

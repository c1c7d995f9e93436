package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"lowdim/internal/fault"
	"lowdim/web/templates"
)

var statuses = map[fault.Kind]int{
	fault.Internal: http.StatusInternalServerError,
	fault.Invalid:  http.StatusUnprocessableEntity,
	fault.NotFound: http.StatusNotFound,
	fault.TooLarge: http.StatusRequestEntityTooLarge,
}

// explain turns any error into a status and a message that is safe to show, and logs those that are ours.
func explain(ctx context.Context, err error) (status int, message string) {
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		if routing.Code == http.StatusNotFound {
			return routing.Code, "There is nothing at this address."
		}
		return routing.Code, fmt.Sprint(routing.Message)
	}
	kind, message := fault.Describe(err)
	if kind == fault.Internal && ctx.Err() == nil {
		slog.Error("a request failed", "error", err)
	}
	return statuses[kind], message
}

// showError answers in the form that the request expects: JSON, an alert over the page, or a page.
func showError(err error, c echo.Context) {
	status, message := explain(c.Request().Context(), err)
	switch {
	case c.Response().Committed:
		return
	case strings.HasPrefix(c.Request().URL.Path, "/api/"):
		err = c.JSON(status, huma.NewError(status, message))
	case fromHTMX(c):
		err = render(c, status, templates.Alert(message))
	default:
		err = render(c, status, templates.ErrorPage(http.StatusText(status), message))
	}
	if err != nil {
		slog.Debug("sending an error", "error", err)
	}
}

func withStack(_ echo.Context, err error, _ []byte) error {
	return fmt.Errorf("panic: %w\n%s", err, debug.Stack())
}

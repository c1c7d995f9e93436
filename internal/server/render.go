package server

import (
	"bytes"
	"context"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"lowdim/internal/fault"
	"lowdim/web/templates"
)

// idHandler handles a request about the dataset, comparison or share with the given id.
type idHandler func(ctx context.Context, c echo.Context, v visit, id string) error

// withID reads the form, if there is one, and calls the handler.
func withID(handle idHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		request.Body = http.MaxBytesReader(nil, request.Body, formOverhead)
		if _, err := c.FormParams(); err != nil {
			return fault.New(fault.Invalid, "The form could not be read. Reload the page and try again.")
		}
		return handle(request.Context(), c, visitOf(request.Context()), c.Param("id"))
	}
}

func fromHTMX(c echo.Context) bool { return c.Request().Header.Get("HX-Request") == "true" }

func markup(ctx context.Context, components ...templ.Component) ([]byte, error) {
	var html bytes.Buffer
	err := templ.Join(components...).Render(ctx, &html)
	return html.Bytes(), err
}

func render(c echo.Context, status int, components ...templ.Component) error {
	html, err := markup(c.Request().Context(), components...)
	if err != nil {
		return err
	}
	return c.HTMLBlob(status, html)
}

// update answers a form on a comparison's page: with the parts that changed, or without scripts by going back to the page.
func update(c echo.Context, parts ...templ.Component) error {
	if !fromHTMX(c) {
		return c.Redirect(http.StatusSeeOther, owner.page+c.Param("id"))
	}
	return render(c, http.StatusOK, append(parts, templates.Alert(""))...)
}

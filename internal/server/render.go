package server

import (
	"bytes"
	"context"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"lowdim/web/templates"
)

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

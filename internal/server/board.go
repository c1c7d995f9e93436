package server

import (
	"context"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"lowdim/internal/compute"
	"lowdim/internal/compute/catalog"
	"lowdim/internal/fault"
	"lowdim/internal/session"
	"lowdim/web/templates"
)

func (s *Server) routeBoards() {
	for _, a := range []audience{owner, viewer} {
		s.echo.GET(a.page+":id", withID(a.show))
		s.echo.GET(a.page+":id/events", withID(func(ctx context.Context, c echo.Context, v visit, id string) error {
			return s.stream(c, func() (session.Board, error) { return a.load(v.Session, ctx, id) })
		}))
	}
	for path, handle := range map[string]idHandler{
		"/settings":             changeSettings,
		"/delete":               deleteComparison,
		"/cards":                addCard,
		"/cards/:card":          changeCard,
		"/cards/:card/cancel":   cancelCard,
		"/cards/:card/remove":   removeCard,
		"/shares":               share,
		"/shares/:share/revoke": revoke,
	} {
		s.echo.POST(owner.page+":id"+path, withID(handle))
	}
}

func (a audience) show(ctx context.Context, c echo.Context, v visit, id string) error {
	board, err := a.load(v.Session, ctx, id)
	if err != nil {
		return err
	}
	view, err := boardView(board)
	if err != nil {
		return err
	}
	if board.SharedFrom == "" {
		view.Controls = controlsView(board)
		if view.Controls.Links, err = linksView(ctx, v, id); err != nil {
			return err
		}
	}
	return render(c, http.StatusOK, templates.BoardPage(view))
}

func changeSettings(ctx context.Context, c echo.Context, v visit, id string) error {
	seed, err := strconv.ParseUint(c.FormValue("seed"), 10, 64)
	if err != nil {
		return fault.New(fault.Invalid, "The seed must be a whole number, 0 or more.")
	}
	if err := v.Reconfigure(ctx, id, c.FormValue("label"), c.FormValue("scale"), seed); err != nil {
		return err
	}
	c.Response().Header().Set("HX-Refresh", "true") // the legend, the notes and every card change
	return update(c)
}

func deleteComparison(ctx context.Context, c echo.Context, v visit, id string) error {
	if err := v.DeleteWithData(ctx, id); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/")
}

func addCard(ctx context.Context, c echo.Context, v visit, id string) error {
	spec, err := catalog.Parse(c.FormValue("spec"))
	if err != nil {
		return err
	}
	cardID, err := v.AddCard(ctx, id, spec)
	if err != nil {
		return err
	}
	return updateCard(ctx, c, v, cardID, templates.CardAdded)
}

func changeCard(ctx context.Context, c echo.Context, v visit, id string) error {
	spec, err := formSpec(c)
	if err != nil {
		return err
	}
	if err := v.ChangeCard(ctx, id, c.Param("card"), spec); err != nil {
		return err
	}
	return updateCard(ctx, c, v, c.Param("card"), templates.CardChanged)
}

// formSpec reads a form's spec, and lets any fields named after its parameters override it.
func formSpec(c echo.Context) (compute.Spec, error) {
	spec, err := catalog.Parse(c.FormValue("spec"))
	if err != nil {
		return spec, err
	}
	settings := map[string]string{}
	for _, p := range spec.Method.Params {
		settings[p.Name] = spec.Params.Text(p.Name)
		if c.Request().Form.Has(p.Name) {
			settings[p.Name] = c.FormValue(p.Name)
		}
	}
	return spec.Method.With(settings)
}

func cancelCard(ctx context.Context, c echo.Context, v visit, id string) error {
	if err := v.CancelCard(ctx, id, c.Param("card")); err != nil {
		return err
	}
	return updateCard(ctx, c, v, c.Param("card"), templates.CardChanged)
}

func updateCard(ctx context.Context, c echo.Context, v visit, cardID string, part func(templates.Card) templ.Component) error {
	board, err := v.Comparison(ctx, c.Param("id"))
	if err != nil {
		return err
	}
	card, err := board.Card(cardID)
	if err != nil {
		return err
	}
	view, err := cardView(board, card)
	if err != nil {
		return err
	}
	return update(c, part(view), templates.Watch(owner.page+board.ID))
}

func removeCard(ctx context.Context, c echo.Context, v visit, id string) error {
	if err := v.RemoveCard(ctx, id, c.Param("card")); err != nil {
		return err
	}
	return update(c, templates.CardRemoved(c.Param("card")))
}

func share(ctx context.Context, c echo.Context, v visit, id string) error {
	if _, err := v.Share(ctx, id); err != nil {
		return err
	}
	return updateLinks(ctx, c, v, id)
}

func revoke(ctx context.Context, c echo.Context, v visit, id string) error {
	if err := v.Unshare(ctx, c.Param("share")); err != nil {
		return err
	}
	return updateLinks(ctx, c, v, id)
}

func updateLinks(ctx context.Context, c echo.Context, v visit, id string) error {
	links, err := linksView(ctx, v, id)
	if err != nil {
		return err
	}
	return update(c, templates.LinksChanged(links))
}

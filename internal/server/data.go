package server

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"lowdim/internal/analysis"
	"lowdim/internal/session"
	"lowdim/internal/table"
	"lowdim/web/templates"
)

// dataPage is the path that a dataset's id follows.
const dataPage = "/d/"

func (s *Server) routeData() {
	path := dataPage + ":id"
	s.echo.GET(path, withID(func(_ context.Context, c echo.Context, _ visit, _ string) error {
		return showData(c, http.StatusOK, "", templates.DataPage)
	}))
	s.echo.POST(path+"/reading", withID(changeReading))
	s.echo.POST(path+"/choices", withID(changeChoices))
	s.echo.POST(path+"/column", withID(changeColumn))
	s.echo.POST(path+"/labels", addLabels)
	s.echo.POST(path+"/labels/remove", withID(removeLabels))
	s.echo.POST(path+"/compare", withID(compareData))
	s.echo.POST(path+"/delete", withID(deleteData))
}

func windowOf(c echo.Context) session.Window {
	offset, _ := strconv.Atoi(c.QueryParam("offset")) // anything else is the start
	return session.Window{Search: c.QueryParam("search"), Offset: max(offset, 0)}
}

// windowQuery writes what windowOf reads.
func windowQuery(w session.Window) string {
	if w == (session.Window{}) {
		return ""
	}
	return "?" + url.Values{"search": {w.Search}, "offset": {strconv.Itoa(w.Offset)}}.Encode()
}

func showData(c echo.Context, status int, problem string, component func(templates.Data) templ.Component) error {
	ctx := c.Request().Context()
	found, err := visitOf(ctx).Inspect(ctx, c.Param("id"), windowOf(c))
	if err != nil {
		return err
	}
	return render(c, status, component(dataView(found, windowOf(c), problem)))
}

// revised answers a form on the data page. After an error the page shows the message, and its controls as they were.
func revised(c echo.Context, err error) error {
	status, problem := http.StatusOK, ""
	if err != nil {
		status, problem = explain(c.Request().Context(), err)
	}
	switch {
	case fromHTMX(c):
		return showData(c, status, problem, templates.DataChanged)
	case err != nil:
		return showData(c, status, problem, templates.DataPage)
	default:
		return c.Redirect(http.StatusSeeOther, dataPage+c.Param("id")+windowQuery(windowOf(c)))
	}
}

// changeReading forgets what was said about single columns when the new options may give other columns.
func changeReading(ctx context.Context, c echo.Context, v visit, id string) error {
	options, err := readingOptions(c.Request().PostForm)
	if err != nil {
		return err
	}
	return revised(c, v.Revise(ctx, id, func(u *session.Upload) {
		was := u.Options
		if options.Sheet == was.Sheet && options.Separator == was.Separator && options.Header == was.Header &&
			options.Encoding == was.Encoding && options.Transpose == was.Transpose &&
			options.ImageSide == was.ImageSide && options.ByPosition == was.ByPosition {
			options.Text, options.Numeric = was.Text, was.Numeric
		} else {
			u.Choices.Label, u.Choices.Roles = nil, nil
		}
		u.Options = options
	}))
}

func changeChoices(ctx context.Context, c echo.Context, v visit, id string) error {
	return revised(c, v.Revise(ctx, id, func(u *session.Upload) {
		u.Choices.Label, u.Choices.OneHot = new(c.FormValue("label")), c.FormValue("one_hot") != ""
		u.Choices.Fill, u.Choices.Scale = c.FormValue("fill"), c.FormValue("scale")
	}))
}

// labelRole is offered beside the roles, although the label is a choice of its own.
const labelRole table.Role = "label"

// changeColumn takes a column's type and role as they were shown and as they are wanted, and applies what differs.
func changeColumn(ctx context.Context, c echo.Context, v visit, id string) error {
	name, kind := c.FormValue("column"), c.FormValue("type")
	role, oldRole := table.Role(c.FormValue("role")), table.Role(c.FormValue("old_role"))
	return revised(c, v.Revise(ctx, id, func(u *session.Upload) {
		if kind != c.FormValue("old_type") {
			u.Options.Text, u.Options.Numeric = listedIf(kind == "text", name, u.Options.Text), listedIf(kind == "number", name, u.Options.Numeric)
		}
		if role != oldRole {
			setRole(&u.Choices, name, role, oldRole)
		}
	}))
}

func listedIf(wanted bool, name string, list []string) []string {
	list = slices.DeleteFunc(list, func(other string) bool { return other == name })
	if wanted {
		return append(list, name)
	}
	return list
}

func setRole(choices *analysis.Choices, column string, role, oldRole table.Role) {
	if role == labelRole {
		choices.Label = &column
		return
	}
	if oldRole == labelRole {
		choices.Label = new("")
	}
	if choices.Roles == nil {
		choices.Roles = map[string]table.Role{}
	}
	choices.Roles[column] = role
}

func addLabels(c echo.Context) error {
	return revised(c, withForm(c.Request(), func(f *form) error {
		return f.visit.Revise(c.Request().Context(), c.Param("id"), func(u *session.Upload) {
			forgetLabels(u)
			u.Files = append(u.Files, f.files[0].File)
		})
	}))
}

func removeLabels(ctx context.Context, c echo.Context, v visit, id string) error {
	return revised(c, v.Revise(ctx, id, forgetLabels))
}

// forgetLabels takes away the table of labels, and whatever might name one of its columns.
func forgetLabels(u *session.Upload) {
	if u.Choices.Label = nil; len(u.Files) > 1 {
		u.Files, u.Choices.Roles = u.Files[:1], nil
		u.Options.Text, u.Options.Numeric, u.Options.ByPosition = nil, nil, false
	}
}

func compareData(ctx context.Context, c echo.Context, v visit, id string) error {
	dataset, err := v.Dataset(ctx, id)
	if err != nil {
		return err
	}
	comparison, err := v.Compare(ctx, id, dataset.Choices, nil)
	if err != nil {
		return revised(c, err)
	}
	return c.Redirect(http.StatusSeeOther, owner.page+comparison)
}

func deleteData(ctx context.Context, c echo.Context, v visit, id string) error {
	if err := v.DeleteDataset(ctx, id); err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/")
}

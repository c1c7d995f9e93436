package server

import (
	"context"
	"net/http"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/labstack/echo/v4"

	"lowdim/internal/ingest"
	"lowdim/internal/samples"
	"lowdim/web/templates"
)

func (s *Server) routeHome() {
	s.echo.GET("/", func(c echo.Context) error { return showHome(c, http.StatusOK, "", ingest.Options{}) })
	s.echo.POST("/", upload)
	s.echo.POST("/samples/:name", compareSample)
	s.echo.GET("/samples/:name/thumbnail.svg", s.showThumbnail)
}

func showHome(c echo.Context, status int, problem string, options ingest.Options) error {
	ctx := c.Request().Context()
	v := visitOf(ctx)
	recent, err := recentView(ctx, v)
	if err != nil {
		return err
	}
	home := templates.Home{
		Problem: problem, Recent: recent, Reading: readingView(options, nil),
		Limit: humanize.IBytes(uint64(v.Limits.Bytes)), LimitBytes: v.Limits.Bytes, TooLarge: v.Limits.CheckSize(v.Limits.Bytes + 1).Error(),
	}
	for _, sample := range samples.All() {
		url := "/samples/" + sample.Name
		thumbnail := templates.Image{Light: url + "/thumbnail.svg", Dark: url + "/thumbnail.svg?dark=true"}
		home.Samples = append(home.Samples, templates.Sample{URL: url, Title: sample.Title, Blurb: sample.Blurb, Thumbnail: thumbnail})
	}
	return render(c, status, templates.HomePage(home))
}

func recentView(ctx context.Context, v visit) ([]templates.Recent, error) {
	datasets, err := v.Uncompared(ctx)
	if err != nil {
		return nil, err
	}
	comparisons, err := v.Comparisons(ctx)
	var recent []templates.Recent
	add := func(url, name, facts string, created int64) {
		recent = append(recent, templates.Recent{URL: url, Name: name, Facts: facts + " · " + humanize.Time(time.UnixMilli(created))})
	}
	for _, d := range datasets {
		add(dataPage+d.ID, d.Name, "not compared yet", d.Created)
	}
	for _, c := range comparisons {
		add(owner.page+c.ID, c.Dataset.Name, facts(c.Description), c.Created)
	}
	return recent, err
}

// upload serves a browser without scripts. With them, the form goes to the API, which lets it show progress.
func upload(c echo.Context) error {
	var options ingest.Options
	err := withForm(c.Request(), func(f *form) error {
		options, _ = readingOptions(f.values) // to show them again; addDataset meets the same error
		dataset, err := f.addDataset(c.Request().Context())
		if err != nil {
			return err
		}
		return c.Redirect(http.StatusSeeOther, dataPage+dataset.ID)
	})
	if err != nil {
		status, message := explain(c.Request().Context(), err)
		return showHome(c, status, message, options)
	}
	return nil
}

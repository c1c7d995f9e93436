package server

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/labstack/echo/v4"

	"lowdim/internal/analysis"
	"lowdim/internal/compute"
	"lowdim/internal/compute/catalog"
	"lowdim/internal/compute/pipeline"
	"lowdim/internal/ingest"
	"lowdim/internal/plots"
	"lowdim/internal/samples"
	"lowdim/internal/session"
	"lowdim/internal/store"
	"lowdim/web/templates"
)

func (s *Server) routeHome() {
	s.echo.GET("/", func(c echo.Context) error { return showHome(c, http.StatusOK, "", ingest.Options{}) })
	s.echo.POST("/", compareUpload)
	s.echo.POST("/samples/:name", compareSample)
	s.echo.GET("/samples/:name/thumbnail.svg", s.showThumbnail)
}

// encodings lists the ones that spreadsheets commonly save in. The API takes any that a browser knows.
var encodings = []templates.Option{
	{Value: "", Title: "Unicode (UTF-8)"},
	{Value: "windows-1252", Title: "Western (Windows-1252)"},
	{Value: "windows-1250", Title: "Central European (Windows-1250)"},
	{Value: "windows-1251", Title: "Cyrillic (Windows-1251)"},
	{Value: "macintosh", Title: "Western (Mac OS Roman)"},
	{Value: "gb18030", Title: "Simplified Chinese (GB 18030)"},
	{Value: "big5", Title: "Traditional Chinese (Big5)"},
	{Value: "shift_jis", Title: "Japanese (Shift JIS)"},
	{Value: "euc-kr", Title: "Korean (EUC-KR)"},
	{Value: "utf-16le", Title: "Unicode (UTF-16LE)"},
}

func showHome(c echo.Context, status int, problem string, options ingest.Options) error {
	ctx := c.Request().Context()
	comparisons, err := visitOf(ctx).Comparisons(ctx)
	if err != nil {
		return err
	}
	home := templates.Home{
		Problem: problem, Limit: humanize.IBytes(ingest.MaxBytes),
		Encodings: selecting(options.Encoding, encodings), Transpose: options.Transpose,
	}
	for _, sample := range samples.All() {
		url := "/samples/" + sample.Name
		thumbnail := templates.Image{Light: url + "/thumbnail.svg", Dark: url + "/thumbnail.svg?dark=true"}
		home.Samples = append(home.Samples, templates.Sample{URL: url, Title: sample.Title, Blurb: sample.Blurb, Thumbnail: thumbnail})
	}
	for _, comparison := range comparisons {
		home.Recent = append(home.Recent, templates.Recent{
			URL: owner.page + comparison.ID, Name: comparison.Dataset.Name,
			Facts: facts(comparison.Description) + " · " + humanize.Time(time.UnixMilli(comparison.Created)),
		})
	}
	return render(c, status, templates.HomePage(home))
}

func compareUpload(c echo.Context) error {
	dataset, options, err := receive(c.Request())
	if err == nil {
		err = openComparison(c, dataset, session.Choices{}, nil)
	}
	if err != nil {
		status, message := explain(c.Request().Context(), err)
		return showHome(c, status, message, options)
	}
	return nil
}

func compareSample(c echo.Context) error {
	ctx := c.Request().Context()
	sample, found := samples.Find(c.Param("name"))
	if !found {
		return echo.ErrNotFound
	}
	specs, err := catalog.ParseAll(sample.Methods)
	if err != nil {
		return err
	}
	file, err := visitOf(ctx).Receive(bytes.NewReader(sample.CSV()))
	if err != nil {
		return err
	}
	defer file.Close()
	dataset, err := visitOf(ctx).AddDataset(ctx, file, session.Upload{Name: sample.Title, Credit: sample.Credit})
	if err != nil {
		return err
	}
	return openComparison(c, dataset, session.Choices{Label: &sample.Label, Scale: sample.Scale}, specs)
}

// openComparison goes to a first comparison of a new dataset. Without one the visitor could not reach the dataset, so it is deleted.
func openComparison(c echo.Context, dataset store.Dataset, choices session.Choices, specs []compute.Spec) error {
	ctx := c.Request().Context()
	id, err := visitOf(ctx).Compare(ctx, dataset.ID, choices, specs)
	if err != nil {
		return errors.Join(err, visitOf(ctx).DeleteDataset(context.WithoutCancel(ctx), dataset.ID))
	}
	return c.Redirect(http.StatusSeeOther, owner.page+id)
}

func (s *Server) showThumbnail(c echo.Context) error {
	sample, found := samples.Find(c.Param("name"))
	if !found {
		return echo.ErrNotFound
	}
	options := plots.Options{Format: plots.SVG, Thumbnail: true, Dark: c.QueryParam("dark") == "true"}
	image, err := s.charts.draw(chartKey{sample.Name, "projection", options}, func() (*analysis.Picture, error) {
		return preview(context.WithoutCancel(c.Request().Context()), sample)
	})
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderCacheControl, cacheChart)
	c.Response().Header().Set(echo.HeaderContentSecurityPolicy, chartPolicy)
	return c.Blob(http.StatusOK, mediaTypes[plots.SVG], image)
}

// preview fits a sample here rather than in the queue: it is small, known, and done once.
func preview(ctx context.Context, sample samples.Sample) (*analysis.Picture, error) {
	spec, err := catalog.Parse(sample.Preview)
	if err != nil {
		return nil, err
	}
	content := sample.CSV()
	t, err := ingest.Read(bytes.NewReader(content), int64(len(content)), ingest.Options{})
	if err != nil {
		return nil, err
	}
	prepared, err := analysis.Prepare(t, analysis.Settings{Label: sample.Label, Scale: sample.Scale})
	if err != nil {
		return nil, err
	}
	return prepared.Run(ctx, pipeline.Request{Spec: spec, Budget: 1 << 30, NoScore: true}, compute.Quietly)
}

package server

import (
	"bytes"
	"context"
	"net/http"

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
)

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
	v := visitOf(ctx)
	file, err := v.Receive(bytes.NewReader(sample.CSV()))
	if err != nil {
		return err
	}
	defer v.Release(ctx, file)
	dataset, err := v.AddDataset(ctx, session.Upload{Name: sample.Title, Credit: sample.Credit, Files: []store.File{file}, Choices: choicesOf(sample)})
	if err != nil {
		return err
	}
	id, err := v.Compare(ctx, dataset.ID, dataset.Choices, specs)
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, owner.page+id)
}

func choicesOf(sample samples.Sample) analysis.Choices {
	return analysis.Choices{Label: &sample.Label, Setup: analysis.Setup{Scale: sample.Scale}}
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
	t, _, err := ingest.Read(ingest.File{Content: bytes.NewReader(content), Size: int64(len(content))}, nil, ingest.Options{}, ingest.DefaultLimits)
	if err != nil {
		return nil, err
	}
	prepared, err := analysis.Prepare(t, choicesOf(sample), ingest.DefaultLimits.Cells)
	if err != nil {
		return nil, err
	}
	return prepared.Run(ctx, pipeline.Request{Spec: spec, Budget: 1 << 30, NoScore: true}, compute.Quietly)
}

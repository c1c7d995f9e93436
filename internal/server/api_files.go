package server

import (
	"context"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"lowdim/internal/analysis"
	"lowdim/internal/plots"
	"lowdim/internal/session"
	"lowdim/internal/store"
)

// resultFiles is the path under which a result's files lie. It goes through a board, whose audience guards it.
type resultFiles string

func filesOf(board session.Board, run store.Status) resultFiles {
	return resultFiles(audienceOf(board).api + board.ID + "/results/" + run.ID)
}

func (f resultFiles) embedding() string { return string(f) + "/embedding.csv" }

func (f resultFiles) chart(view string, format plots.Format) string {
	return string(f) + "/charts/" + view + "." + string(format)
}

// ByResult is the part of a request that names a finished run.
type ByResult struct {
	ByID
	Result string `path:"result"`
}

type chartRequest struct {
	ByResult
	File string `path:"file" pattern:"^[a-z-]+\\.(png|svg)$" doc:"A view and a format, such as projection.png."`
	Dark bool   `query:"dark" doc:"Draw for a dark background."`
	Bare bool   `query:"bare" doc:"Leave out the background, the title and the legend."`
}

type chartReply struct {
	ContentType  string `header:"Content-Type"`
	CacheControl string `header:"Cache-Control"`
	Policy       string `header:"Content-Security-Policy"`
	Body         []byte
}

func (a audience) routeFiles(api huma.API, charts *chartCache) {
	files := resultFiles(a.api + "{id}/results/{result}")

	chart := operation(http.MethodGet, string(files)+"/charts/{file}", http.StatusOK, "Get "+a.noun+" chart")
	register(api, answering(chart, mediaTypes[plots.PNG], mediaTypes[plots.SVG]),
		func(ctx context.Context, v visit, in *chartRequest) (*chartReply, error) {
			run, err := a.result(ctx, v, in.ByResult)
			if err != nil {
				return nil, err
			}
			view, format, _ := strings.Cut(in.File, ".")
			options := plots.Options{Format: plots.Format(format), Dark: in.Dark, Standalone: !in.Bare}
			image, err := charts.draw(chartKey{run.ID, view, options}, func() (*analysis.Picture, error) { return v.Picture(run) })
			return &chartReply{mediaTypes[options.Format], cacheChart, chartPolicy, image}, err
		})

	embedding := operation(http.MethodGet, files.embedding(), http.StatusOK, "Get "+a.noun+" embedding")
	register(api, answering(embedding, "text/csv"), func(ctx context.Context, v visit, in *ByResult) (*huma.StreamResponse, error) {
		run, err := a.result(ctx, v, *in)
		if err != nil {
			return nil, err
		}
		picture, err := v.Picture(run)
		return &huma.StreamResponse{Body: func(out huma.Context) {
			out.SetHeader("Content-Type", "text/csv; charset=utf-8")
			if err := picture.WriteEmbedding(out.BodyWriter()); err != nil {
				slog.Debug("sending coordinates", "error", err)
			}
		}}, err
	})
}

func (a audience) result(ctx context.Context, v visit, in ByResult) (store.Status, error) {
	board, err := a.load(v.Session, ctx, in.ID)
	if err != nil {
		return store.Status{}, err
	}
	return board.Result(in.Result)
}

// answering documents a reply that is a file.
func answering(op huma.Operation, mediaTypes ...string) huma.Operation {
	content := map[string]*huma.MediaType{}
	for _, mediaType := range mediaTypes {
		content[mediaType] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	}
	op.Responses = map[string]*huma.Response{"200": {Description: "The file.", Content: content}}
	return op
}

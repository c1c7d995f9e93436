package server

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"lowdim/internal/analysis"
	"lowdim/internal/compute/catalog"
	"lowdim/internal/plots"
	"lowdim/internal/session"
)

type newComparison struct {
	Dataset string   `json:"dataset"`
	Methods []string `json:"methods,omitempty" doc:"Specs such as tsne:perplexity=10. Absent for every method that suits the data."`
	analysis.Choices
}

func routeComparisons(api huma.API) {
	register(api, operation(http.MethodPost, "/api/v1/comparisons", http.StatusCreated, "Create comparison"),
		func(ctx context.Context, v visit, in *struct{ Body newComparison }) (*reply[created], error) {
			specs, err := catalog.ParseAll(in.Body.Methods)
			if err != nil {
				return nil, err
			}
			id, err := v.Compare(ctx, in.Body.Dataset, in.Body.Choices, specs)
			return &reply[created]{created{id, v.origin + owner.page + id}}, err
		})
	registerDelete(api, owner.api, "Delete comparison", visit.DeleteComparison)
}

// ByRun is the part of a request that names a run of a comparison.
type ByRun struct {
	ByID
	Run string `path:"run"`
}

type runSpec struct {
	Method string `json:"method" doc:"A spec such as kpca:kernel=poly,degree=2."`
}

type addRun struct {
	ByID
	Body runSpec
}

type replaceRun struct {
	ByRun
	Body runSpec
}

type newRun struct {
	ID string `json:"id"`
}

func routeRuns(api huma.API) {
	runs := owner.api + "{id}/runs"
	register(api, operation(http.MethodPost, runs, http.StatusCreated, "Add run"),
		func(ctx context.Context, v visit, in *addRun) (*reply[newRun], error) {
			spec, err := catalog.Parse(in.Body.Method)
			if err != nil {
				return nil, err
			}
			id, err := v.AddCard(ctx, in.ID, spec)
			return &reply[newRun]{newRun{id}}, err
		})
	register(api, operation(http.MethodPut, runs+"/{run}", http.StatusNoContent, "Replace run"),
		func(ctx context.Context, v visit, in *replaceRun) (*struct{}, error) {
			spec, err := catalog.Parse(in.Body.Method)
			if err != nil {
				return nil, err
			}
			return nil, v.ChangeCard(ctx, in.ID, in.Run, spec)
		})
	register(api, operation(http.MethodPost, runs+"/{run}/cancel", http.StatusNoContent, "Cancel run"),
		func(ctx context.Context, v visit, in *ByRun) (*struct{}, error) {
			return nil, v.CancelCard(ctx, in.ID, in.Run)
		})
	register(api, operation(http.MethodDelete, runs+"/{run}", http.StatusNoContent, "Remove run"),
		func(ctx context.Context, v visit, in *ByRun) (*struct{}, error) {
			return nil, v.RemoveCard(ctx, in.ID, in.Run)
		})
}

type newShare struct {
	ByID
	Body *struct{}
}

func routeShares(api huma.API) {
	register(api, operation(http.MethodPost, owner.api+"{id}/shares", http.StatusCreated, "Create share"),
		func(ctx context.Context, v visit, in *newShare) (*reply[created], error) {
			id, err := v.Share(ctx, in.ID)
			return &reply[created]{created{id, v.origin + viewer.page + id}}, err
		})
	registerDelete(api, viewer.api, "Delete share", visit.Unshare)
}

func (a audience) routeSummary(api huma.API) {
	register(api, operation(http.MethodGet, a.api+"{id}", http.StatusOK, "Get "+a.noun),
		func(ctx context.Context, v visit, in *ByID) (*reply[analysis.Summary], error) {
			board, err := a.load(v.Session, ctx, in.ID)
			if err != nil {
				return nil, err
			}
			summary, err := summarise(board)
			return &reply[analysis.Summary]{summary}, err
		})
}

func summarise(board session.Board) (analysis.Summary, error) {
	summary := analysis.Summary{Description: board.Description, ReadSeconds: board.Source.Outline.ReadSeconds, Runs: []analysis.Run{}}
	for _, card := range board.Cards {
		spec, err := catalog.Parse(card.Spec)
		if err != nil {
			return summary, err
		}
		run := analysis.NewRun(spec, card.Run.State)
		run.ID, run.Stage, run.Progress, run.Error = card.ID, card.Run.Stage, card.Run.Progress, card.Run.Error
		if files := filesOf(board, card.Run); run.State == analysis.Done {
			run.Finish(card.Run.Digest, files.embedding(), func(view string) string { return files.chart(view, plots.PNG) })
		}
		summary.Runs = append(summary.Runs, run)
	}
	return summary, nil
}

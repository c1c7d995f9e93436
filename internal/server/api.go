package server

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/danielgtaylor/huma/v2/casing"
)

func (s *Server) routeAPI() {
	config := huma.DefaultConfig("Lowdim", "1")
	config.Info.Description = "The first reply sets a cookie. A client that sends it back owns what it makes."
	config.OpenAPIPath = "/api/v1/openapi"
	config.DocsPath = "" // that page loads its scripts from another site
	config.SchemasPath, config.CreateHooks = "", nil
	api := humaecho.NewV4(s.echo, config)

	routeDatasets(api)
	routeComparisons(api)
	routeRuns(api)
	routeShares(api)
	for _, a := range []audience{owner, viewer} {
		a.routeSummary(api)
		a.routeFiles(api, s.charts)
	}
}

// operation describes a route. Its id, which names it in generated clients, is made of its summary.
func operation(method, path string, status int, summary string) huma.Operation {
	return huma.Operation{
		OperationID: casing.Kebab(summary), Method: method, Path: path, DefaultStatus: status, Summary: summary,
	}
}

// register adds a route whose handler acts for the visitor, and whose errors are worded like those of the pages.
func register[In, Out any](api huma.API, op huma.Operation, handle func(context.Context, visit, *In) (*Out, error)) {
	huma.Register(api, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, visitOf(ctx), in)
		if err != nil {
			return nil, huma.NewError(explain(ctx, err))
		}
		return out, nil
	})
}

// registerDelete adds a route that deletes the thing with the id in its path.
func registerDelete(api huma.API, collection, summary string, remove func(visit, context.Context, string) error) {
	register(api, operation(http.MethodDelete, collection+"{id}", http.StatusNoContent, summary),
		func(ctx context.Context, v visit, in *ByID) (*struct{}, error) { return nil, remove(v, ctx, in.ID) })
}

// ByID is the part of a request that names a dataset, a comparison or a share.
type ByID struct {
	ID string `path:"id"`
}

// reply is a response that has only a body.
type reply[T any] struct{ Body T }

// created tells where a new comparison or share is.
type created struct {
	ID  string `json:"id"`
	URL string `json:"url" doc:"Its page."`
}

package server

import (
	"context"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"

	"lowdim/internal/ingest"
	"lowdim/internal/session"
	"lowdim/internal/store"
	"lowdim/internal/table"
)

const datasetsPath = "/api/v1/datasets"

// rawUpload takes the request itself, because huma would first copy the file to a temporary one.
type rawUpload struct{ request *http.Request }

// Resolve is called by huma before the handler.
func (u *rawUpload) Resolve(ctx huma.Context) []error {
	u.request = humaecho.UnwrapV4(ctx).Request()
	return nil
}

// Dataset is the API's view of an upload.
type Dataset struct {
	ID   string `json:"id"`
	URL  string `json:"url" doc:"Its page."`
	Name string `json:"name"`
	store.Outline
}

func datasetOf(v visit, d store.Dataset) Dataset {
	return Dataset{d.ID, v.origin + dataPage + d.ID, d.Name, d.Source.Outline}
}

type inspectRequest struct {
	ByID
	session.Window
}

type inspection struct {
	Dataset
	Notes    []string        `json:"notes" doc:"Each decision made in reading and preparing the table."`
	Matches  int             `json:"matches" doc:"How many columns the search found."`
	Profiles []table.Profile `json:"profiles" doc:"Up to 40 of them."`
}

type rereadRequest struct {
	ByID
	Body ingest.Options
}

func routeDatasets(api huma.API) {
	register(api, operation(http.MethodPost, datasetsPath, http.StatusCreated, "Upload dataset"),
		func(ctx context.Context, v visit, in *rawUpload) (*reply[Dataset], error) {
			var dataset store.Dataset
			err := withForm(in.request, func(f *form) (err error) {
				dataset, err = f.addDataset(ctx)
				return err
			})
			return &reply[Dataset]{datasetOf(v, dataset)}, err
		})
	describeUpload(api)

	register(api, operation(http.MethodGet, datasetsPath+"/{id}", http.StatusOK, "Inspect dataset"),
		func(ctx context.Context, v visit, in *inspectRequest) (*reply[inspection], error) {
			found, err := v.Inspect(ctx, in.ID, in.Window)
			return &reply[inspection]{inspection{datasetOf(v, found.Dataset), found.Description.Notes, found.Matches, found.Profiles}}, err
		})
	register(api, operation(http.MethodPut, datasetsPath+"/{id}/options", http.StatusNoContent, "Read dataset again"),
		func(ctx context.Context, v visit, in *rereadRequest) (*struct{}, error) {
			return nil, v.Revise(ctx, in.ID, func(u *session.Upload) { u.Options, u.Choices.Label, u.Choices.Roles = in.Body, nil, nil })
		})
	registerDelete(api, datasetsPath+"/", "Delete dataset", visit.DeleteDataset)
}

// describeUpload comes after the route is registered, since huma would read a body that it knew of by then.
func describeUpload(api huma.API) {
	schema := huma.SchemaFromType(api.OpenAPI().Components.Schemas, reflect.TypeFor[ingest.Options]())
	schema.Required = []string{"file"}
	schema.Properties["file"] = &huma.Schema{Type: huma.TypeString, Format: "binary", Description: "The data."}
	schema.Properties["labels"] = &huma.Schema{Type: huma.TypeString, Format: "binary", Description: "A second table, of labels or annotations."}
	api.OpenAPI().Paths[datasetsPath].Post.RequestBody = &huma.RequestBody{
		Required: true, Content: map[string]*huma.MediaType{"multipart/form-data": {Schema: schema}},
	}
}

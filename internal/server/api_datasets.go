package server

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"

	"lowdim/internal/store"
)

// rawUpload takes the request itself, because huma would first copy the file to a temporary one.
type rawUpload struct{ request *http.Request }

// Resolve is called by huma before the handler.
func (u *rawUpload) Resolve(ctx huma.Context) []error {
	u.request = humaecho.UnwrapV4(ctx).Request()
	return nil
}

type dataset struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	store.Outline
}

func routeDatasets(api huma.API) {
	upload := operation(http.MethodPost, "/api/v1/datasets", http.StatusCreated, "Upload dataset")
	register(api, upload, func(_ context.Context, _ visit, in *rawUpload) (*reply[dataset], error) {
		d, _, err := receive(in.request)
		return &reply[dataset]{dataset{d.ID, d.Name, d.Source.Outline}}, err
	})
	// The body is described only now: huma would read one that it knew of when the route was registered.
	api.OpenAPI().Paths[upload.Path].Post.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"multipart/form-data": {Schema: &huma.Schema{
		Type: huma.TypeObject, Required: []string{"file"},
		Properties: map[string]*huma.Schema{
			"file":      {Type: huma.TypeString, Format: "binary", Description: "Delimited text or .npy."},
			"encoding":  {Type: huma.TypeString, Description: "The encoding of text without a byte-order mark. UTF-8 by default."},
			"transpose": {Type: huma.TypeBoolean, Description: "The samples are in columns."},
		},
	}}}}
	registerDelete(api, "/api/v1/datasets/", "Delete dataset", visit.DeleteDataset)
}

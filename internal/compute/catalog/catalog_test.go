package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"lowdim/internal/compute/catalog"
	"lowdim/internal/fault"
)

func ExampleParse() {
	spec, _ := catalog.Parse(" KPCA: degree = 2.0, k=2, kernel=Poly ")
	fmt.Println(spec, spec.Params.Float("coef0"))
	// Output: kpca:kernel=poly,degree=2 1
}

func TestParseNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "no method",
		"pcb":                   "pca, kpca",
		"pca:n=2":               "It has k, variance",
		"pca:k":                 "key=value",
		"pca:k=2,k=3":           "once",
		"pca:variance=0,9":      "point for decimals",
		"pca:k=1.5":             "whole number",
		"pca:k=0":               "from 1",
		"pca:variance=90":       "up to 1",
		"kpca:gamma=0":          "above 0",
		"kpca:gamma=inf":        "above 0",
		"kpca:kernel=laplacian": "rbf, poly",
		"tsne:perplexity=NaN":   "a number",
	} {
		_, err := catalog.Parse(text)
		if kind, message := fault.Describe(err); kind != fault.Invalid || !strings.Contains(message, want) {
			t.Errorf("Parse(%q) = %v, want a mention of %q", text, err, want)
		}
	}
}

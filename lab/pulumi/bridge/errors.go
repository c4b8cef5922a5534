package main

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/pulumi/pulumi-terraform-bridge/v3/dynamic/internal/shim/run"
)

// wholeErrors makes a failed lookup say why, as it does in the official plugins. This kind of bridge passes on only a
// diagnostic's detail, and most data sources put their whole message into its summary.
type wholeErrors struct {
	run.Provider
}

func (w wholeErrors) ReadDataSource(
	ctx context.Context, req *tfprotov6.ReadDataSourceRequest,
) (*tfprotov6.ReadDataSourceResponse, error) {
	response, err := w.Provider.ReadDataSource(ctx, req)
	if response != nil {
		for _, diagnostic := range response.Diagnostics {
			diagnostic.Detail = strings.TrimSpace(diagnostic.Summary + " " + diagnostic.Detail)
		}
	}
	return response, err
}

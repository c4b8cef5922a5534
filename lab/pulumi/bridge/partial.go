package main

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/pulumi/pulumi-terraform-bridge/v3/dynamic/internal/shim/run"
	"github.com/pulumi/pulumi/sdk/v3/go/common/util/rpcutil/rpcerror"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/structpb"
)

// A Terraform provider may return a state along with an error. The official plugins hand both to the engine, which
// stores that state. This kind of bridge would drop it, so the errors are taken out below it and put back above it.

type reasonsKey struct{}

// heldErrors sits below the bridge.
type heldErrors struct {
	run.Provider
}

func (h heldErrors) ApplyResourceChange(
	ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest,
) (*tfprotov6.ApplyResourceChangeResponse, error) {
	response, err := h.Provider.ApplyResourceChange(ctx, req)
	reasons, isWanted := ctx.Value(reasonsKey{}).(*[]string)
	if err != nil || !isWanted || !hasState(response.NewState) {
		return response, err
	}
	response.Diagnostics = slices.DeleteFunc(response.Diagnostics, func(diagnostic *tfprotov6.Diagnostic) bool {
		isError := diagnostic.Severity == tfprotov6.DiagnosticSeverityError
		if isError {
			*reasons = append(*reasons, strings.TrimSpace(diagnostic.Summary+" "+diagnostic.Detail))
		}
		return isError
	})
	return response, nil
}

func hasState(state *tfprotov6.DynamicValue) bool {
	if state == nil {
		return false
	}
	isNull, err := state.IsNull()
	return err == nil && !isNull
}

// partialFailures sits above the bridge.
type partialFailures struct {
	rpc.ResourceProviderServer
}

func (p partialFailures) Create(ctx context.Context, req *rpc.CreateRequest) (*rpc.CreateResponse, error) {
	var reasons []string
	response, err := p.ResourceProviderServer.Create(context.WithValue(ctx, reasonsKey{}, &reasons), req)
	if len(reasons) == 0 {
		return response, err
	}
	return nil, failure(response.GetId(), response.GetProperties(), reasons)
}

func (p partialFailures) Update(ctx context.Context, req *rpc.UpdateRequest) (*rpc.UpdateResponse, error) {
	var reasons []string
	response, err := p.ResourceProviderServer.Update(context.WithValue(ctx, reasonsKey{}, &reasons), req)
	if len(reasons) == 0 {
		return response, err
	}
	return nil, failure(req.Id, response.GetProperties(), reasons)
}

func failure(id string, state *structpb.Struct, reasons []string) error {
	plain := rpcerror.New(codes.Unknown, reasons[0])
	if id == "" || state == nil {
		return plain
	}
	return rpcerror.WithDetails(plain, &rpc.ErrorResourceInitFailed{Id: id, Properties: state, Reasons: reasons})
}

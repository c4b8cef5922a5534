package main

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

// hashedFields makes ignoreChanges work for a field whose state is a hash of its input, as it does in the official
// plugins, which leave an ignored field out of the diff. This kind of bridge would send the hash as the new input.
type hashedFields struct {
	rpc.ResourceProviderServer
	byType map[string]string
}

func (h hashedFields) ignored(urn string, ignoreChanges []string) (string, bool) {
	field, found := h.byType[string(resource.URN(urn).Type())]
	return field, found && slices.Contains(ignoreChanges, field)
}

func (h hashedFields) Diff(ctx context.Context, req *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	if field, ignored := h.ignored(req.Urn, req.IgnoreChanges); ignored {
		delete(req.Olds.GetFields(), field)
		delete(req.News.GetFields(), field)
	}
	diff, err := h.ResourceProviderServer.Diff(ctx, req)
	heeded := func(field string) bool { return !slices.Contains(req.IgnoreChanges, field) }
	// A field that the provider computes can be ignored too.
	if len(diff.GetDiffs()) > 0 && len(diff.GetReplaces()) == 0 && !slices.ContainsFunc(diff.Diffs, heeded) {
		return &rpc.DiffResponse{Changes: rpc.DiffResponse_DIFF_NONE}, err
	}
	return diff, err
}

func (h hashedFields) Update(ctx context.Context, req *rpc.UpdateRequest) (*rpc.UpdateResponse, error) {
	field, ignored := h.ignored(req.Urn, req.IgnoreChanges)
	hash := req.Olds.GetFields()[field]
	if ignored {
		delete(req.Olds.GetFields(), field)
		delete(req.News.GetFields(), field)
	}
	response, err := h.ResourceProviderServer.Update(ctx, req)
	if ignored && hash != nil && response.GetProperties() != nil {
		response.Properties.Fields[field] = hash
	}
	return response, err
}

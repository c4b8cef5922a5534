// Puts a Terraform provider behind Pulumi's bridge, as the official plugins do.
//
// The module's path lies under the bridge's dynamic/ folder because the launcher is internal to that.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/pulumi/pulumi-terraform-bridge/v3/dynamic/internal/shim/run"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/proto"
	pf "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi/pkg/v3/resource/provider"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

// table is one entry of lab/pulumi/providers.ts. Its maps go from Terraform's names to Pulumi's tokens.
type table struct {
	Name      string
	Version   string
	Binary    string
	Resources map[string]tokens.Type
	Functions map[string]tokens.ModuleMember
	Fields    map[string]map[string]*tfbridge.SchemaInfo
	Hashed    map[string]string
}

func (t table) describe(ctx context.Context, upstream run.Provider) tfbridge.ProviderInfo {
	info := tfbridge.ProviderInfo{
		P:            proto.New(ctx, heldErrors{wholeErrors{upstream}}),
		Name:         t.Name,
		Version:      t.Version,
		MetadataInfo: &tfbridge.MetadataInfo{Data: tfbridge.ProviderMetadata(nil)},
		Resources:    map[string]*tfbridge.ResourceInfo{},
		DataSources:  map[string]*tfbridge.DataSourceInfo{},
	}
	// Like the official plugins, it then says which key of a map has changed.
	info.EnableAccuratePFBridgePreview = true
	for name, token := range t.Resources {
		info.Resources[name] = &tfbridge.ResourceInfo{Tok: token, Fields: t.Fields[name]}
	}
	for name, token := range t.Functions {
		info.DataSources[name] = &tfbridge.DataSourceInfo{Tok: token}
	}
	return info
}

func noSchema(context.Context, plugin.GetSchemaRequest) ([]byte, error) {
	return []byte("{}"), nil
}

func main() {
	var t table
	if err := json.Unmarshal([]byte(os.Getenv("LAB_PROVIDER")), &t); err != nil {
		log.Fatalf("LAB_PROVIDER: %v", err)
	}
	ctx := context.Background()
	upstream, err := run.LocalProvider(ctx, t.Binary)
	if err != nil {
		log.Fatalf("starting %s: %v", t.Binary, err)
	}
	defer upstream.Close()
	err = provider.Main(t.Name, func(host *provider.HostClient) (rpc.ResourceProviderServer, error) {
		server, err := pf.NewProviderServer(ctx, host, t.describe(ctx, upstream), pf.ProviderMetadata{XGetSchema: noSchema})
		return partialFailures{hashedFields{server, t.Hashed}}, err
	})
	if err != nil {
		log.Print(err)
	}
}

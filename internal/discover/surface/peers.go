package surface

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/serve/tags"
)

// peerKinds tells what the adapters for other protocols than MCP make of a contract.
var peerKinds = map[string]model.Kind{
	model.RESTPackage + ".ToRoute":  model.KindRoute,
	model.GRPCPackage + ".ToMethod": model.KindMethod,
	model.WebMCPPackage + ".ToTool": model.KindPageTool,
}

// ReflectionPrefix starts the paths of gRPC's server reflection.
const ReflectionPrefix = "/grpc.reflection."

func peerModels() map[string]StandIn {
	metadataFor := func(path *flow.Value) *flow.Value { return flow.Join(flow.NewString(model.MetadataPath), path) }
	models := map[string]StandIn{
		model.RESTPackage + ".NewHandler":   adapterServes(model.REST),
		model.GRPCPackage + ".NewHandler":   adapterServes(model.GRPC),
		model.WebMCPPackage + ".NewHandler": adapterServes(model.WebMCP),
		model.RESTPackage + ".PublicPaths": func(_ *Builder, _ *SDK, c *flow.Call) *flow.Value {
			return flow.NewList(flow.Join(c.Arg(0), flow.NewString("/")), metadataFor(c.Arg(0)), flow.NewString(model.OpenAPIPath))
		},
		model.GRPCPackage + ".PublicPaths": func(b *Builder, _ *SDK, c *flow.Call) *flow.Value {
			service := b.Unknown(nil, "the service's name", 0)
			name, isNamed := c.Arg(0).Str()
			if version, ok := c.Arg(1).Str(); ok && isNamed {
				service = flow.NewString(tags.ServiceName(name, version))
			}
			slash := flow.NewString("/")
			return flow.NewList(flow.Join(flow.Join(slash, service), slash), flow.NewString(ReflectionPrefix+"v1.ServerReflection/"),
				flow.NewString(ReflectionPrefix+"v1alpha.ServerReflection/"), metadataFor(c.Arg(2)))
		},
	}
	for id, kind := range peerKinds {
		models[id] = toTool(kind)
	}
	return models
}

// routeAddress spells the Options of a call of ToRoute.
func routeAddress(c *flow.Call) string {
	text := func(v *flow.Value) string { return TextOf(v, c.Pos()).Value }
	address := text(c.Field(c.Arg(1), "Method")) + " " + text(c.Field(c.Arg(1), "Path"))
	var query []string
	for _, item := range c.Items(c.Field(c.Arg(1), "Query")) {
		query = append(query, text(item.Value))
	}
	if slices.Sort(query); len(query) > 0 {
		address += "?" + strings.Join(query, "&")
	}
	return address
}

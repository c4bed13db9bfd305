package surface

import (
	"cmp"

	"github.com/mcplint/mcplint/internal/discover/infer"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
)

// AdapterCaller names the unknown Caller that a ToTool handler is given.
const AdapterCaller = "the adapter's caller"

const (
	adapterRefuses = "the server does not start"
	fromSDK        = model.AdapterPackage + ".FromSDK"
)

// newAdapter describes the adapter as an SDK. Its models depend on the [model.Layer].
func newAdapter() *SDK {
	return &SDK{SDK: model.SDK{Name: model.Adapter}, Schemas: SchemaRules{
		Of:        adapterSchema,
		Validates: func(*Tool) bool { return true },
		BadRoot:   func(*SDK, bool) string { return adapterRefuses },
	}}
}

func toTool(kind model.Kind) StandIn {
	return func(b *Builder, sdk *SDK, c *flow.Call) *flow.Value {
		b.built = append(b.built, &built{offer: offer{kind: kind, sdk: sdk, handler: c.Arg(2), adapted: c}, site: c.Site})
		return b.Made(c)
	}
}

// readAdapted describes the tool that a call of ToTool makes.
func (b *Builder) readAdapted(t *Tool, c *flow.Call) {
	t.Pos, t.Built, t.Handler, t.Typed = c.Pos(), c.Site, c.Arg(2), true
	if n := len(c.TypeArgs); n >= 3 {
		t.Input.Type, t.Output.Type = c.TypeArgs[n-3], c.TypeArgs[n-1]
	}
	option := func(name string) *flow.Value {
		if peerKinds[c.ID] != "" {
			return flow.Nil() // these are MCP's
		}
		return c.Field(c.Arg(1), b.Model.Layer.Field(name))
	}
	t.Title = TextOf(option("Title"), t.Pos)
	t.Idempotent, t.OpenWorld = HintOf(c.Site, option("Idempotent"), true), HintOf(c.Site, option("OpenWorld"), true)
	if t.Kind == model.KindRoute {
		t.Address = routeAddress(c)
	}
	if t.Contract = b.contractOf(c.Arg(0)); t.Contract == nil {
		t.NameText = model.Text{Value: flow.Hole, Pos: t.Pos}
		return
	}
	t.Name, t.NameText = t.Contract.Name, TextOf(t.Contract.Call.Arg(0), t.Pos)
	t.Description, t.ReadOnly, t.Destructive = t.Contract.Description, t.Contract.ReadOnly, t.Contract.Destructive
	if c.Frame.Func.TypeParams != nil && c.Frame.Site.Frame != nil {
		t.Pos = c.Frame.Site.Pos() // a generic helper makes many tools
	}
}

// adapterServes models NewHandler(cfg, tools...) and ServeStdio(ctx, cfg, tools...).
func adapterServes(kind model.TransportKind) StandIn {
	return func(b *Builder, sdk *SDK, c *flow.Call) *flow.Value {
		if len(c.Args) < 2 {
			return nil
		}
		field := func(name string) *flow.Value { return c.Field(c.Args[len(c.Args)-2], b.Model.Layer.Field(name)) }
		instructions := flow.Nil()
		if c.Pkg == model.AdapterPackage {
			instructions = field("Instructions")
		}
		server := b.NewServer(sdk, c, field("Name"), field("Version"), instructions)
		server.Validates, server.Recovers = true, true
		c.Result = b.Made(c)
		b.NewTransport(kind, sdk, c, c.Result.Nth(0)).Servers = []*Server{server}
		b.EachItem(c.Args[len(c.Args)-1], func(tools *flow.Value) {
			b.EachOption(tools, func(tool *flow.Value) { b.addAdapted(server, kind, tool) })
		})
		b.afterStartup = append(b.afterStartup, func() {
			b.askCaller(c, field("Caller"))
			if mapper := field("MapError"); !mapper.IsNil() {
				b.Serve(c.Cond, func() { server.mappedErrors = b.Call(mapper) })
			}
		})
		return c.Result
	}
}

// servedKinds tells what a handler is given, where that is not a tool.
var servedKinds = map[model.TransportKind]model.Kind{model.REST: model.KindRoute, model.GRPC: model.KindMethod, model.WebMCP: model.KindPageTool}

// addAdapted registers one of the values that an adapter's handler is given.
func (b *Builder) addAdapted(server *Server, transport model.TransportKind, tool *flow.Value) {
	o := offer{kind: cmp.Or(servedKinds[transport], model.KindTool), sdk: server.SDK, servers: []*Server{server}, value: tool}
	switch maker := tool.From(); {
	case maker == nil || b.layerModels[maker.ID] == nil:
	case maker.ID == fromSDK:
		b.addExisting(server, maker)
		return
	case o.kind == model.KindTool && maker.ID != b.Model.Layer.ToTool:
		o.kind, o.adapted = model.KindResource, maker
	default:
		o.adapted = maker
	}
	b.register(o)
}

func viewerOf(b *Builder, _ *SDK, c *flow.Call) *flow.Value {
	results := b.Results(c)
	return flow.NewTuple(b.Unknown(results.Nth(0).Type, "viewer", flow.FromViewer), results.Nth(1))
}

// askCaller evaluates the function that builds the Caller of each call, if it is one.
func (b *Builder) askCaller(route *flow.Call, caller *flow.Value) {
	b.Serve(route.Cond, func() {
		if only, ok := caller.Only(); !caller.IsNil() && (!ok || only.Kind != flow.Struct) {
			caller = b.Call(caller).Nth(0)
		}
		b.noteApproval(caller, route.Site, nil)
	})
}

func adapterSchema(t *Tool, source SchemaSource, output bool) *schema.Node {
	if source.Type == nil {
		return &schema.Node{Pos: t.Pos}
	}
	dialect := infer.Dialect{Version: t.Model.Requires[schema.Module], Outcome: adapterRefuses}
	n := t.Model.builder.schemaReader().InferAsEncoded(source.Type, dialect, output, t.Pos)
	switch {
	case n.Kind == schema.Unknown || !output && !n.HasType("object"):
		return n
	case !n.HasType("object"):
		required := &schema.Node{Kind: schema.Array, Items: []*schema.Node{schema.NewString("result")}}
		n = schema.NewObject(t.Pos).Set("properties", schema.NewObject(t.Pos).Set("result", n)).Set("required", required)
	}
	return n.Set("type", schema.NewString("object")).Set("properties", cmp.Or(n.Get("properties"), schema.NewObject(t.Pos)))
}

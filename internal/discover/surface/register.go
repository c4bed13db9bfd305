package surface

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// An offer is a tool, resource or prompt as an SDK receives it.
type offer struct {
	kind           model.Kind
	sdk            *SDK
	server         *flow.Value
	servers        []*Server // in place of server
	value, handler *flow.Value
	oneOfSeveral   bool // value is one of several that the registration may get
	typed          bool
	foreign        bool // it goes through a registrar
	in, out        *summary.Type
	adapted        *flow.Call // of ToTool, in place of value and handler
}

// A built is an offer that was made, and may or may not get registered.
type built struct {
	offer
	site flow.Site
	name *flow.Value
	done flow.Site // the end of the entry point that made it
}

// stored notices that a struct of an SDK is given its name, or any struct a handler.
func (b *Builder) stored(owner *summary.Type, field *flow.Object, v *flow.Value) {
	if sdk := b.sdkOf(owner.Pkg); sdk != nil && field.Name == "Name" && sdk.Offers[owner.ID] != "" {
		b.NoteBuilt(sdk.Offers[owner.ID], sdk, field.Parent, v)
	} else if b.serving == nil && b.isHandler(v) {
		b.holders = append(b.holders, field.Parent)
	}
}

// NoteBuilt records that a value of an SDK has been given its name, and may come to be registered.
func (b *Builder) NoteBuilt(kind model.Kind, sdk *SDK, value *flow.Object, name *flow.Value) {
	if b.Rebuilding() {
		return
	}
	b.Keep()
	made := &built{offer: offer{kind: kind, sdk: sdk, value: value.Pointer()}, site: b.Here(), name: name}
	b.built = append(b.built, made)
	if b.builtByName[name] == nil {
		b.builtByName[name] = made
	}
}

// register records that an offer is added to a server at the current point.
func (b *Builder) register(o offer) {
	b.Keep()
	if o.servers == nil {
		o.servers = b.ServersOf(o.server)
	}
	if len(o.servers) == 0 {
		o.servers = []*Server{nil}
	}
	add := func(o offer) {
		tools := b.read(o, b.Here())
		if b.Rebuilding() && (len(tools) > 1 || o.oneOfSeveral || slices.ContainsFunc(tools, b.mayBeKnown)) {
			return
		}
		for _, t := range tools {
			for _, server := range o.servers {
				t.Registrations = append(t.Registrations, Registration{Site: b.Here(), Server: server, Handler: t.Handler})
			}
			b.add(t)
		}
	}
	if o.adapted != nil {
		add(o)
		return
	}
	_, single := o.value.Only()
	o.oneOfSeveral = !single
	b.EachOption(o.value, func(value *flow.Value) {
		if isListed(value) {
			return
		}
		one := o
		if one.value = value; b.maker(value) != nil && b.maker(value).ID == b.Model.Layer.ToTool {
			one.sdk, one.adapted = b.adapter, b.maker(value) // a team's ToTool may return the SDK's own value
		}
		add(one)
	})
}

// mayBeKnown reports whether an offer may be one that has been registered before.
func (b *Builder) mayBeKnown(t *Tool) bool {
	sameName := func(old *Tool) bool { return old.Name == t.Name }
	return t.Name == "" || slices.ContainsFunc(b.Model.Tools, sameName) || slices.ContainsFunc(b.Model.Others, sameName)
}

// isListed reports whether a tool was taken from a server, to be added again with its handler wrapped.
func isListed(tool *flow.Value) bool {
	for tool.Symbolic() && tool.Kind != flow.Result && len(tool.Args) > 0 {
		tool = tool.Args[0]
	}
	return ComesFrom(tool, ListsTools) || ComesFrom(tool, GetsTool)
}

// read describes an offer. There are several tools if it has one of several names.
func (b *Builder) read(o offer, at flow.Site) []*Tool {
	t := &Tool{Definition: model.Definition{Kind: o.kind}, SDK: o.sdk, Model: b.Model, Built: at, Typed: o.typed, Foreign: o.foreign, At: at}
	t.Input, t.Output = SchemaSource{At: at, Type: o.in}, SchemaSource{At: at, Type: o.out}
	if o.adapted != nil {
		b.readAdapted(t, o.adapted)
		return []*Tool{t}
	}
	t.Value, t.Handler = o.value, handlerUnder(o.handler, at.Cond)
	name := at.Field(o.value, "Name")
	if made := b.builtByName[name]; made != nil {
		t.Built = made.site
	}
	t.Pos = cmp.Or(sitePos(name, t.Built), b.whereTaken(at))
	t.Description = TextOf(at.Field(o.value, "Description"), t.Pos)
	if t.Title = TextOf(at.Field(o.value, "Title"), t.Pos); t.Title.Value == "" {
		t.Title = TextOf(at.Field(o.value, "Annotations", "Title"), t.Pos)
	}
	if o.kind == model.KindTool && o.sdk.Read != nil {
		o.sdk.Read(t, o.value)
	}
	tools := named(t, name)
	if (len(tools) > 1 || o.oneOfSeveral) && t.Handler != nil && t.Handler.Kind == flow.Choice {
		for _, t := range tools {
			t.Handler = nil // which goes with which is not known
		}
	}
	return tools
}

// whereTaken returns the function that takes an SDK's method as a value, for a registration that is made through no other code.
func (b *Builder) whereTaken(at flow.Site) summary.Position {
	if at.Frame != nil && len(b.graph.callers[at.Frame.Func.ID]) > 0 {
		return b.graph.callers[at.Frame.Func.ID][0].Position()
	}
	return summary.Position{}
}

// handlerUnder returns the functions that a handler may be under a condition, or nil.
func handlerUnder(handler *flow.Value, at *flow.Cond) *flow.Value {
	if handler == nil || handler.IsNil() {
		return nil
	}
	return flow.Choose(handler.Options(at)...)
}

func (b *Builder) add(t *Tool) {
	key := t.Key()
	b.added++
	if first := b.tools[key]; first != nil {
		first.Registrations = append(first.Registrations, t.Registrations...)
		if first.Handler == nil || first.Handler.Symbolic() && t.Handler != nil && !t.Handler.Symbolic() {
			first.Handler, first.Typed, first.At = t.Handler, t.Typed, t.At
		} else if t.Handler != nil && !t.Handler.Symbolic() && !first.called {
			b.addHandler(first, t)
		}
		return
	}
	b.tools[key] = t
	if t.Kind == model.KindTool {
		b.Model.Tools = append(b.Model.Tools, t)
	} else {
		b.Model.Others = append(b.Model.Others, t)
	}
}

// addHandler lets a tool that is registered in several places run any of their handlers.
func (b *Builder) addHandler(first, other *Tool) {
	known := func(handler *flow.Value) bool {
		return slices.ContainsFunc(first.Handler.Leaves(), func(old *flow.Value) bool { return b.Alike(old, handler) })
	}
	if slices.ContainsFunc(other.Handler.Leaves(), func(handler *flow.Value) bool { return handler.Kind == flow.Func && !known(handler) }) {
		first.Handler = flow.Choose(flow.Alt{Value: first.Handler, When: first.At.Cond}, flow.Alt{Value: other.Handler, When: other.At.Cond})
		first.At.Cond = flow.Common(first.At.Cond, other.At.Cond)
	}
}

package surface

import (
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// serve evaluates one call of a tool's handler.
func (b *builder) serve(t *Tool) {
	if t.Handler == nil {
		return
	}
	b.serving = t
	defer func() { b.serving = nil }()
	t.Run = b.Serve(t.at.Cond, func() {
		b.PastGuards()
		t.Arguments = b.Unknown(nil, "arguments", flow.FromInput)
		b.eachOption(t.Handler, func(handler *flow.Value) {
			result := b.Call(handler, b.handlerArgs(t, handler)...)
			if t.Returns == nil {
				t.Returns = result
			}
		})
	})
}

func (b *builder) handlerArgs(t *Tool, handler *flow.Value) []*flow.Value {
	params := handler.ParamTypes()
	args := make([]*flow.Value, len(params))
	for i, param := range params {
		name := param.Deref().Name
		switch isSDKs := b.sdkOf(param.Deref().Pkg) != nil; {
		case i == 0 || isSDKs && name == "ServerSession":
			args[i] = b.Unknown(param, "ctx", 0)
		case i == 1 && t.SDK == b.adapter:
			args[i] = b.Unknown(param, adapterCaller, 0)
		case isSDKs && (strings.Contains(name, "Request") || strings.Contains(name, "Params")):
			args[i] = b.request(t, param)
		default:
			args[i] = b.decode(param)
		}
	}
	return args
}

// request returns the SDK's request, or its parameters, for a call of t.
func (b *builder) request(t *Tool, param *summary.Type) *flow.Value {
	variable := b.NewVariable(param.Deref())
	t.Request = b.Unknown(param.Deref(), "request", 0)
	b.Set(variable, t.Request)
	b.Here().Field(t.Request, "Extra", "TokenInfo").Mark(flow.FromViewer)
	params := variable
	if !strings.Contains(param.Deref().Name, "Params") {
		params = variable.Child("Params")
	}
	arguments := t.Arguments
	if in := decodedType(t.Handler); in != nil && params == variable {
		arguments = b.decode(in)
	}
	b.Set(params.Child("Arguments"), arguments)
	if t.Kind == KindResource {
		b.Set(params.Child("URI"), b.Unknown(nil, "URI", flow.FromInput))
	} else if t.Name != "" {
		b.Set(params.Child("Name"), flow.NewString(t.Name)) // one handler may serve many tools
	}
	if param.Kind == summary.Pointer {
		return variable.Pointer()
	}
	return b.Here().Deref(variable.Pointer())
}

// decode returns the arguments of the current call as a value of a Go type.
func (b *builder) decode(as *summary.Type) *flow.Value {
	input := b.Unknown(as, "input", flow.FromInput)
	if t := b.serving; t != nil {
		if t.Decoded == nil {
			t.Decoded = input
		}
		return t.Decoded
	}
	return input
}

// decodedType returns the input type of a typed handler of the official SDK, or nil.
func decodedType(handler *flow.Value) *summary.Type {
	if handler == nil {
		return nil
	}
	params := handler.Leaves()[0].ParamTypes()
	if len(params) != 3 {
		return nil
	}
	in := params[2]
	if args := in.Deref().Args(); in.Is(goMCP+"CallToolParamsFor") && len(args) == 1 {
		in = args[0] // before v0.3.0
	}
	return in
}

// toolsThrough counts the tools whose handlers call fn.
func (b *builder) toolsThrough(fn *summary.Func) int {
	if b.through == nil {
		b.through = map[*summary.Func]int{}
		last := map[*summary.Func]*Tool{}
		for _, t := range b.model.Tools {
			if t.Run == nil {
				continue
			}
			for _, frame := range t.Run.Frames {
				if before := last[frame.Func]; before == nil || before.Name != t.Name {
					last[frame.Func] = t
					b.through[frame.Func]++
				}
			}
		}
	}
	return b.through[fn]
}

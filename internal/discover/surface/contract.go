package surface

import (
	"maps"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Contract is one call of DefineContract.
type Contract struct {
	model.Spec
	// Permission is what the Spec gives, as written: a constant's Origin tells where it is declared.
	Permission *flow.Value
	In, Out    *summary.Type
	Call       *flow.Call
}

// A Capability is one call of Implement, or of WithPreview, whose Handler is then the preview.
type Capability struct {
	Contract  *Contract // nil if it is not known
	Handler   *flow.Value
	Call      *flow.Call
	IsPreview bool
	viewer    *summary.Type
}

// A UseCase is one call of a capability's Run.
type UseCase struct {
	Capability *Capability // nil if it is not known
	Call       *flow.Call
	// Viewer is the value that the capability's handler was given.
	Viewer *flow.Value
	end    int64
}

// Holds reports whether a point of the same run lies within the use-case, or in a goroutine that outlasts it.
func (u *UseCase) Holds(site flow.Site) bool {
	during := func(at flow.Site) bool { return u.Call.Time < at.Time && at.Time <= u.end }
	return during(site) || site.Inside(func(f *flow.Frame) bool { return during(f.Site) }) != nil
}

func (b *Builder) layerModelsFor(l *model.Layer) map[string]StandIn {
	models := map[string]StandIn{
		l.DefineContract: defineContract,
		l.Implement:      implement,
		l.Run:            runCapability,

		l.CapabilityType + "." + l.Field("Contract"): func(b *Builder, _ *SDK, c *flow.Call) *flow.Value {
			if contract := b.contractOf(c.Receiver()); contract != nil {
				return contract.Call.Result
			}
			return nil
		},
		l.ContractType + "." + l.Field("Name"): contractArg(0),
		l.ContractType + "." + l.Field("Spec"): contractArg(1),

		model.CapabilityPackage + ".Capability.WithPreview": withPreview,

		l.ToTool:                                toTool(model.KindTool),
		l.Adapter + "." + l.Field("ToResource"): toTool(model.KindResource),
		l.NewHandler:                            adapterServes(model.Streamable),
		l.Adapter + "." + l.Field("ServeStdio"): adapterServes(model.Stdio),
		fromSDK:                                 func(b *Builder, _ *SDK, c *flow.Call) *flow.Value { return b.Made(c) },
		model.AdapterPackage + ".ViewerOf":      viewerOf,
		model.AdapterPackage + ".PublicPaths": func(_ *Builder, _ *SDK, c *flow.Call) *flow.Value {
			metadata := flow.NewString(model.MetadataPath)
			return flow.NewList(c.Arg(0), metadata, flow.Join(metadata, c.Arg(0)))
		},
	}
	maps.Copy(models, peerModels())
	return models
}

func defineContract(b *Builder, _ *SDK, c *flow.Call) *flow.Value {
	spec := c.Arg(1)
	field := func(name string) *flow.Value { return c.Field(spec, b.Model.Layer.Field(name)) }
	contract := &Contract{Spec: model.Spec{Pos: sitePos(c.Arg(0), c.Site)}, Permission: field("Permission"), Call: c}
	contract.Name, _ = c.Arg(0).Str()
	contract.Description = TextOf(field("Description"), contract.Pos)
	contract.ReadOnly, contract.Destructive = HintOf(c.Site, field("ReadOnly"), true), HintOf(c.Site, field("Destructive"), true)
	contract.NeedsApproval = HintOf(c.Site, field("NeedsApproval"), true)
	if len(c.TypeArgs) == 2 {
		contract.In, contract.Out = c.TypeArgs[0], c.TypeArgs[1]
	}
	if spec.Obj != nil && spec.Obj.Made != nil && spec.Obj.Made.Instr.Aux&summary.AllocLiteral != 0 {
		if made := spec.Obj.Made.Pos(); made.File == contract.Pos.File && made.Line >= contract.Pos.Line {
			contract.Literal = made
		}
	}
	b.contracts[c] = contract
	b.Model.Contracts = append(b.Model.Contracts, contract)
	return b.Made(c)
}

func contractArg(i int) StandIn {
	return func(b *Builder, _ *SDK, c *flow.Call) *flow.Value {
		if contract := b.contractOf(c.Receiver()); contract != nil {
			return contract.Call.Arg(i)
		}
		return nil
	}
}

// maker returns the call that made v, or the value that v is a field of.
func (b *Builder) maker(v *flow.Value) *flow.Call {
	only, ok := b.Here().Deref(v).Only()
	for ok && only.Kind == flow.Field {
		only = only.Args[0]
	}
	if !ok {
		return nil
	}
	return only.From()
}

// contractOf returns the contract that v is, or that the capability v implements.
func (b *Builder) contractOf(v *flow.Value) *Contract {
	call := b.maker(v)
	if capability := b.capabilities[call]; capability != nil {
		return capability.Contract
	}
	return b.contracts[call]
}

func implement(b *Builder, _ *SDK, c *flow.Call) *flow.Value {
	capability := &Capability{Contract: b.contractOf(c.Arg(0)), Handler: c.Arg(1), Call: c}
	if len(c.TypeArgs) > 0 {
		capability.viewer = c.TypeArgs[0]
	}
	b.capabilities[c] = capability
	b.Model.Capabilities = append(b.Model.Capabilities, capability)
	return b.Made(c)
}

// withPreview returns the same capability. The preview is evaluated by itself, since the handler may not rest on its checks.
func withPreview(b *Builder, _ *SDK, c *flow.Call) *flow.Value {
	preview := &Capability{Contract: b.contractOf(c.Receiver()), Handler: c.Arg(0), Call: c, IsPreview: true}
	if capability := b.capabilities[b.maker(c.Receiver())]; capability != nil {
		preview.viewer = capability.viewer
	}
	b.Model.Capabilities = append(b.Model.Capabilities, preview)
	return c.Receiver()
}

func runCapability(b *Builder, _ *SDK, c *flow.Call) *flow.Value {
	b.Keep()
	var results []flow.Alt
	b.EachOption(c.Receiver(), func(receiver *flow.Value) {
		useCase := &UseCase{Capability: b.capabilities[b.maker(receiver)], Call: c}
		if b.serving != nil {
			b.serving.UseCases = append(b.serving.UseCases, useCase)
		}
		if useCase.Capability != nil {
			results = append(results, flow.Alt{Value: b.callUseCase(useCase, c.Arg(0), c.Arg(2)), When: b.Here().Cond})
		}
		useCase.end = b.Here().Time
	})
	if b.serving != nil {
		b.noteApproval(c.Arg(1), c.Site, b.serving)
	}
	if len(results) == 0 {
		return nil
	}
	// The gates may refuse, whatever the handler returns.
	return flow.NewTuple(flow.Choose(results...).Nth(0), b.Results(c).Nth(1))
}

func (b *Builder) callUseCase(u *UseCase, ctx, in *flow.Value) *flow.Value {
	u.Viewer = b.Unknown(u.Capability.viewer, "viewer", flow.FromViewer)
	return b.Call(u.Capability.Handler, ctx, u.Viewer, in)
}

// RunCapability evaluates a capability's handler by itself, with an unknown viewer and input.
func (m *Model) RunCapability(c *Capability) (run *flow.Run, viewer *flow.Value) {
	b, useCase := m.builder, &UseCase{Capability: c}
	var in *summary.Type
	if c.Contract != nil {
		in = c.Contract.In
	}
	run = b.Serve(c.Call.Cond, func() { b.callUseCase(useCase, b.Unknown(nil, "ctx", 0), b.Unknown(in, "input", flow.FromInput)) })
	return run, useCase.Viewer
}

// CapabilityRunBy returns the capability that a call of Run is of, or nil.
func (m *Model) CapabilityRunBy(c *flow.Call) *Capability {
	return m.builder.capabilities[m.builder.maker(c.Deref(c.Receiver()))]
}

package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/eval/flow/libraries"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A builder watches a machine run, and fills in a model.
type builder struct {
	*flow.Machine
	routing
	schemas     schemas
	model       *Model
	sdks        []*SDK
	adapter     *SDK
	layerModels map[string]sdkModel

	tools        map[model.ToolKey]*Tool
	servers      map[*flow.Call]*Server
	contracts    map[*flow.Call]*Contract
	capabilities map[*flow.Call]*Capability
	built        []*built
	builtByName  map[*flow.Value]*built
	holders      []*flow.Object // structs that hold a handler
	afterStartup []func()
	hooks        []func() // that the SDK runs once it serves
	graph        *graph
	registrars   map[string]bool // by function ID
	serving      *Tool           // whose handler is running
	onlyRoutes   bool
	through      map[*summary.Func]int
}

// Build evaluates start-up code and a request down each route. Handlers are left to [Tool.Call].
func Build(in model.Input) *Model { return newBuilder(in).build() }

// SDKs returns the supported SDKs, at the versions that a module requires.
func SDKs(requires map[string]string) []*model.SDK {
	var sdks []*model.SDK
	for _, sdk := range knownSDKs(requires) {
		sdks = append(sdks, &sdk.SDK)
	}
	return sdks
}

func (b *builder) build() *Model {
	in := b.model.Input
	graph := b.newGraph()
	if !graph.relevant() {
		return b.model
	}
	b.graph = graph
	own := b.evaluated(in.Packages)
	b.Machine = flow.New(flow.Config{
		Packages: own, Whole: in.Scope != model.PackageScope, Opaque: map[string]bool{b.model.Layer.AllowAll: true},
		Describe: b.describe, Described: b.described, Stored: b.stored, Serves: b.serves, Libraries: libraries.Models{},
		OnlyRoutes: b.onlyRoutes,
		Leads:      func(fn *summary.Func) bool { return graph.wires[fn] },
		SetsUp:     func(fn *summary.Func) bool { return graph.offers[fn] },
	})
	b.model.Machine = b.Machine
	b.model.Startup = b.Start(func() {
		b.enter(b.Initialize)
		graph.start()
	})
	if in.Scope == model.ProgramScope {
		b.model.Swept = b.Start(func() {
			for _, hook := range b.hooks {
				b.enter(hook)
			}
			graph.sweep()
		})
	}
	b.traceRoutes()
	b.addUnregistered()
	b.prune()
	for _, step := range b.afterStartup {
		step()
	}
	b.Seal()
	b.judgeRoutes()
	return b.model
}

func newBuilder(in model.Input) *builder {
	b := &builder{
		model: &Model{Input: in, Layer: model.NewLayer(in.Settings.Layer, in.Packages)},
		sdks:  knownSDKs(in.Requires), adapter: newAdapter(),
		tools: map[model.ToolKey]*Tool{}, servers: map[*flow.Call]*Server{}, builtByName: map[*flow.Value]*built{},
		registrars: map[string]bool{}, graph: new(graph),
		contracts: map[*flow.Call]*Contract{}, capabilities: map[*flow.Call]*Capability{},
	}
	b.model.builder, b.layerModels = b, b.layerModelsFor(b.model.Layer)
	return b
}

// enter runs one entry point, and notes its end as the time to read what it built.
func (b *builder) enter(body func()) {
	first := len(b.built)
	body()
	for _, made := range b.built[first:] {
		made.done = b.Here()
	}
}

// prune drops from the model of a package what its importers or imports have a better view of.
func (b *builder) prune() {
	m := b.model
	if m.Scope != model.PackageScope {
		return
	}
	elsewhere := func(t *Tool) bool { return t.Name == "" || !m.Root.Holds(t.Pos) }
	m.Tools, m.Others = slices.DeleteFunc(m.Tools, elsewhere), slices.DeleteFunc(m.Others, elsewhere)
	m.Contracts = slices.DeleteFunc(m.Contracts, func(c *Contract) bool { return c.Name == "" || !m.Root.Holds(c.Pos) })
}

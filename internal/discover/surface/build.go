package surface

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/eval/flow/libraries"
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

	tools        map[toolKey]*Tool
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

// Build evaluates the code and returns its model.
func Build(in Input) *Model { return newBuilder(in).build(func() bool { return true }) }

// build runs the tools only if, once the routes are known, needsTools says so.
func (b *builder) build(needsTools func() bool) *Model {
	in := b.model.Input
	graph := b.newGraph()
	if !graph.relevant() {
		return b.model
	}
	b.graph = graph
	own := b.evaluated(in.Packages)
	b.Machine = flow.New(flow.Config{
		Packages: own, Whole: in.Scope != PackageScope, Opaque: map[string]bool{b.model.Layer.AllowAll: true},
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
	if in.Scope == ProgramScope {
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
	// A handler may register more tools, which are then served too.
	lists := []*[]*Tool{&b.model.Tools, &b.model.Others}
	if !needsTools() {
		lists = lists[1:]
	}
	for _, list := range lists {
		for i := 0; i < len(*list); i++ { //nolint:intrange // the list grows
			b.serve((*list)[i])
		}
	}
	b.judgeRoutes()
	b.prune()
	b.model.sort()
	return b.model
}

func newBuilder(in Input) *builder {
	b := &builder{
		model: &Model{Input: in, Layer: newLayer(in.Settings.Layer, in.Packages), answers: map[question]any{}},
		sdks:  knownSDKs(in.Requires), adapter: newAdapter(),
		tools: map[toolKey]*Tool{}, servers: map[*flow.Call]*Server{}, builtByName: map[*flow.Value]*built{},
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
	if m.Scope != PackageScope {
		return
	}
	elsewhere := func(t *Tool) bool { return t.Name == "" || !holds(m.Root, t.Pos) }
	m.Tools, m.Others = slices.DeleteFunc(m.Tools, elsewhere), slices.DeleteFunc(m.Others, elsewhere)
	m.Contracts = slices.DeleteFunc(m.Contracts, func(c *Contract) bool { return c.Name == "" || !holds(m.Root, c.Pos) })
}

func (m *Model) sort() {
	byName := func(a, b *Tool) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Pos.Compare(b.Pos)) }
	slices.SortStableFunc(m.Tools, byName)
	slices.SortStableFunc(m.Others, byName)
	slices.SortStableFunc(m.Contracts, func(a, b *Contract) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Pos.Compare(b.Pos)) })
	m.Contracts = slices.CompactFunc(m.Contracts, func(a, b *Contract) bool { return a.Name == b.Name && a.Pos == b.Pos })
}

// Merge returns the model of a whole module, from those of its programs and of
// the packages that nothing imports.
func Merge(in Input, parts []*Model) *Model {
	merged := newBuilder(in).model
	merged.Parts = parts
	inProgram := map[string]bool{} // by file
	for _, part := range parts {
		for _, p := range part.Packages {
			for _, file := range p.Files {
				inProgram[file.Name] = inProgram[file.Name] || part.Scope == ProgramScope
			}
		}
	}
	seen := map[toolKey]bool{}
	for _, scope := range []Scope{ProgramScope, ModuleScope} {
		for _, part := range parts {
			if part.Scope != scope {
				continue
			}
			// A program has the last word on the code that it links.
			fresh := func(tools []*Tool) []*Tool {
				return slices.DeleteFunc(slices.Clone(tools), func(t *Tool) bool {
					key := keyOf(t)
					stale := seen[key] || scope == ModuleScope && inProgram[t.Pos.File] && (!t.Registered() || t.Name == "")
					// A library that only passes on its caller's tool, as a test harness does, defines none.
					stale = stale || scope == ModuleScope && t.NameText.Value == flow.Hole && !t.Description.Known && len(merged.Tools) > 0
					seen[key] = true
					return stale
				})
			}
			merged.Tools, merged.Others = append(merged.Tools, fresh(part.Tools)...), append(merged.Others, fresh(part.Others)...)
			merged.merge(&part.Routes)
			merged.Contracts = append(merged.Contracts, part.Contracts...)
			merged.Capabilities = append(merged.Capabilities, part.Capabilities...)
			merged.Servers = append(merged.Servers, part.Servers...)
			merged.Transports = append(merged.Transports, part.Transports...)
			merged.Approvals = append(merged.Approvals, part.Approvals...)
		}
	}
	merged.sort()
	return merged
}

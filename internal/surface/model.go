// Package surface works out which tools, contracts, servers and routes exist.
//
// It evaluates start-up code with models in place of the SDKs' functions, and
// then calls each handler that was registered. All knowledge of an SDK's or
// router's names is in this package, in one file for each.
package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/config"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// Scope tells how much of the code a model has seen.
type Scope uint8

// The scopes, narrowest first.
const (
	PackageScope Scope = iota // a package and its imports
	ProgramScope              // a main package and its imports, so the wiring is known
	ModuleScope               // all programs and the packages that none imports; only the command has it
)

// Input is what a model is built from.
type Input struct {
	Root     *summary.Package
	Packages []*summary.Package // Root and the own packages that it imports, however indirectly, imports first
	Scope    Scope
	Settings *config.Settings
	Requires map[string]string // module versions, from go.mod
}

// A Model is what is known of the MCP surface of a package or program.
// It may not be used concurrently.
type Model struct {
	Input
	Layer *Layer

	// Tools are sorted by name. In a program they are those that can reach a
	// registration; in a package, those that it names.
	Tools []*Tool
	// Others are the resources and prompts.
	Others       []*Tool
	Contracts    []*Contract
	Capabilities []*Capability
	Servers      []*Server
	Transports   []*Transport
	Approvals    []*Approval
	Routes

	// Machine and Startup are nil if the code has nothing to do with MCP, and in a merged model.
	Machine *flow.Machine
	// Startup is the run of the initialisers and of main, or of a package's entry points.
	Startup *flow.Run
	// Swept is the run of what a program leaves to libraries to call. It is nil in other scopes.
	Swept *flow.Run
	// Parts are the models that a merged model consists of.
	Parts []*Model

	builder *builder
}

// Package returns the own package with this path, or nil.
func (m *Model) Package(path string) *summary.Package {
	return m.findPackage(func(p *summary.Package) bool { return p.Path == path })
}

// PackageAt returns the own package that holds pos, or nil.
func (m *Model) PackageAt(pos summary.Position) *summary.Package {
	return m.findPackage(func(p *summary.Package) bool { return holds(p, pos) })
}

func (m *Model) findPackage(match func(*summary.Package) bool) *summary.Package {
	if i := slices.IndexFunc(m.Packages, match); i >= 0 {
		return m.Packages[i]
	}
	return nil
}

func holds(p *summary.Package, pos summary.Position) bool {
	return slices.ContainsFunc(p.Files, func(f summary.File) bool { return f.Name == pos.File })
}

// A Text is a string that a server sends.
type Text struct {
	// Value is the text, or its default. A part that is not known is a [flow.Hole].
	Value string
	Known bool // all of it is
	Pos   summary.Position
	From  *flow.Value // what it was read from, if anything
}

// textOf reads a string. One that is translated or configured is judged by its default.
func textOf(v *flow.Value, fallback summary.Position) Text {
	best, found := Text{Value: flow.Hole, Pos: fallback}, false
	for _, spell := range []func(*flow.Value) []flow.Text{flow.Texts, flow.DefaultTexts} {
		for _, text := range spell(v) {
			value, known := text.Exact()
			if !known {
				value, known = translated(text)
			}
			// Any text, even an unknown one, says more than none.
			if !found || best.Value == "" || value != "" && (known && !best.Known || known == best.Known && len(value) > len(best.Value)) {
				best, found = Text{Value: value, Known: known, Pos: fallback}, true
				if origin := text.Origin(); origin != nil {
					best.Pos = origin.Pos()
				}
			}
		}
		if best.Known && best.Value != "" {
			break
		}
	}
	best.From = v
	return best
}

// addPattern appends v with a hole for each part that varies, and points at its last constant part.
func (t *Text) addPattern(v *flow.Value) {
	if v = v.Unbox(); v.Kind == flow.Concat {
		for _, part := range v.Args {
			t.addPattern(part)
		}
	} else if known, ok := v.Str(); !ok {
		t.Value += flow.Hole
	} else if t.Value += known; v.Origin != nil {
		t.Pos = v.Origin.Pos()
	}
}

// translated spells a text in which a call such as t("KEY", "default text") stands for its default.
func translated(text flow.Text) (string, bool) {
	text = slices.Clone(text)
	for i, part := range text {
		if call := part.From(); call != nil && call.ID == "" && len(call.Args) == 2 && call.Args[0].Kind == flow.String {
			text[i] = call.Args[1]
		}
	}
	_, known := text.Exact()
	return text.String(), known
}

// Package surface works out which tools, contracts, servers and routes exist.
//
// It evaluates start-up code with models in place of the SDKs' functions, and
// then calls each handler that was registered. Only this package knows an
// SDK's or router's names.
package surface

import (
	"reflect"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/project/config"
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
	answers map[question]any
}

// A question is what [Remember] keeps an answer to.
type question struct {
	answer  reflect.Type
	subject *Tool
}

// Remember returns what compute does, and calls it only once for each type of answer and
// each tool, which may be nil. That lets rules share costly work without knowing of each other.
func Remember[T any](m *Model, subject *Tool, compute func() T) T {
	q := question{reflect.TypeFor[T](), subject}
	if m.answers[q] == nil {
		m.answers[q] = compute()
	}
	return m.answers[q].(T)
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

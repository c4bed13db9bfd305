// Package surface works out which tools, contracts, servers and routes exist.
package surface

import (
	"github.com/mcplint/mcplint/internal/config"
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
type Model struct {
	Input
}

// Build evaluates the code and returns its model.
func Build(in Input) *Model { return &Model{Input: in} }

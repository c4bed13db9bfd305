package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// A Spec is what a contract says of itself.
type Spec struct {
	Name                                 string // empty if it is not known
	Pos                                  summary.Position
	Description                          Text
	ReadOnly, Destructive, NeedsApproval Hint
	// Literal is where the Spec literal starts, if the contract has one to itself.
	Literal summary.Position
}

// Label names the contract in a message.
func (s *Spec) Label() string {
	if s.Name == "" {
		return "a contract named at run time"
	}
	return "contract " + strconv.Quote(s.Name)
}

// A Contract is one call of DefineContract.
type Contract struct {
	Spec
	// Permissions are those that it may be given.
	Permissions []Permission
}

// Permission returns the one that the contract has on every path.
func (c *Contract) Permission() (string, bool) {
	differs := func(p Permission) bool { return !p.Known || p.Text != c.Permissions[0].Text }
	if slices.ContainsFunc(c.Permissions, differs) {
		return "", false
	}
	return c.Permissions[0].Text, true
}

// A Permission is what a Spec gives, as written.
type Permission struct {
	Text  string
	Known bool
	// Pos is where it is written, if that is known, and InSpec says that this is in the contract's own Spec.
	Pos    summary.Position
	InSpec bool
	// Constant is the name of the constant that it is, or empty. Home is the own package that declares that, or nil.
	Constant string
	Home     *summary.Package
	HomeRole Role
}

// A Role is what an own package is for.
type Role uint8

// The roles.
const (
	ModuleRole Role = iota
	UseCaseRole
	AdapterRole
)

// A Capability is one call of Implement, or of WithPreview.
type Capability struct {
	// Preview is where the latter is called, or zero.
	Preview  summary.Position
	Contract *Contract // nil if it is not known
	// Effects are those of its handler. They are left out if a tool shows them.
	Effects Effects
}

// An Approval is a value that an MCP route gives capabilities to ask, and that is not known to say no at times.
type Approval struct {
	// Pos is the route, or the call of Run in a handler.
	Pos summary.Position
	// Unseen says that it cannot be seen into. Otherwise it says yes to everything.
	Unseen bool
	Name   string // of its variable or type, or empty
	// Used is where the code names that variable, and Declared where its function or type is. Either may be zero.
	Used, Declared summary.Position
}

// A Gate is what it takes to call a tool that is behind the adapter, and has no contract.
type Gate struct {
	Permission           string
	NeedsApproval, Known bool
}

// Gate sums up those of a tool that has some. It needs approval if each route asks for that.
func (t *Tool) Gate() Gate {
	all, permissions := Gate{NeedsApproval: true, Known: true}, []string{}
	for _, gate := range t.Gates {
		all.NeedsApproval, all.Known = all.NeedsApproval && gate.NeedsApproval, all.Known && gate.Known
		permissions = append(permissions, gate.Permission)
	}
	all.Permission = strings.Join(slices.Compact(slices.Sorted(slices.Values(permissions))), " or ")
	return all
}

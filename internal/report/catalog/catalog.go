// Package catalog reduces a model to the list of tools that reports show.
package catalog

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Catalog lists a module's tools.
type Catalog struct {
	Tools     []Tool // sorted
	Endpoints []Endpoint
	// Shared is what a wrapper does around every tool, such as a sign-in.
	Shared model.Effects
	// These describe the whole module, whatever was selected.
	HasMCP, HasTools bool
}

// A Tool is a tool as clients see it.
type Tool struct {
	Name string // empty if unresolved
	Pos  summary.Position
	Fields

	source        *model.Tool
	inOtherBuilds []*model.Tool
	shared        model.Effects
}

// Fields are named as in the JSON output. A hint is nil if the server sends none or it is unresolved.
type Fields struct {
	Pattern     string    `json:"pattern,omitempty"` // of an unresolved name; * is a part that is chosen at run time
	Title       string    `json:"title,omitempty"`
	Description string    `json:"description"`
	ReadOnly    *bool     `json:"readOnly"`
	Destructive *bool     `json:"destructive"`
	Idempotent  *bool     `json:"idempotent"`
	OpenWorld   *bool     `json:"openWorld"`
	SDK         string    `json:"sdk,omitempty"`
	Handler     string    `json:"handler,omitempty"`
	Contract    *Contract `json:"contract,omitempty"`
	Gate        *Contract `json:"gate,omitempty"` // of a tool behind FromSDK
	// Surfaces are the protocols on which its contract is served, each with its address there.
	Surfaces   []string `json:"surfaces"`
	Unresolved []string `json:"unresolved"`
}

// A Contract is what a tool's contract asks of the caller.
type Contract struct {
	Permission    string `json:"permission,omitempty"`
	NeedsApproval *bool  `json:"needsApproval"`
}

// A Choice is an argument that is all of a command, a query, a path or a host.
type Choice struct {
	Argument string
	Of       model.Chosen
	// Sink is the first function that is given it, and Pos where that is called.
	Sink string
	Pos  summary.Position
}

// An Endpoint is an HTTP route that serves tools.
type Endpoint struct {
	Path, Transport string
	Guard           string // one line
	Unresolved      bool   // the guard could not be worked out
	Pos             summary.Position

	transport *model.Transport
}

// Label returns the name, or what is known of it.
func (t Tool) Label() string { return cmp.Or(t.Name, t.Pattern, "?") }

// Compare orders tools by name and place.
func Compare(a, b Tool) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Pos.Compare(b.Pos)) }

// Select keeps the tools that are defined in the chosen files, and the endpoints that are made or mounted there or serve them. It returns c.
func (c *Catalog) Select(chosen func(file string) bool) *Catalog {
	c.Tools = slices.DeleteFunc(c.Tools, func(tool Tool) bool { return !chosen(tool.Pos.File) })
	c.Endpoints = slices.DeleteFunc(c.Endpoints, func(e Endpoint) bool {
		return !chosen(e.Pos.File) && !chosen(e.transport.Pos.File) && !slices.ContainsFunc(c.Tools, e.serves)
	})
	return c
}

// serves takes an endpoint whose server is not known to serve all of its program.
func (e Endpoint) serves(tool Tool) bool {
	servers := e.transport.Servers
	if len(servers) == 0 {
		return slices.Contains(tool.source.Model.Transports, e.transport)
	}
	return slices.ContainsFunc(tool.source.Servers, func(s *model.Server) bool {
		return slices.ContainsFunc(servers, func(served *model.Server) bool { return served.Pos == s.Pos })
	})
}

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
	Tools []Tool // sorted

	// These describe the whole module, whatever was selected.
	Endpoints        []Endpoint
	HasMCP, HasTools bool
	Contracts        int
}

// A Tool is a tool as clients see it.
type Tool struct {
	Name string // empty if unresolved
	Pos  summary.Position
	Fields

	source        *model.Tool
	inOtherBuilds []*model.Tool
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
	Unresolved  []string  `json:"unresolved"`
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

// An Endpoint is an HTTP route that serves MCP.
type Endpoint struct {
	Path, Transport string
	Guard           string // one line
	Unresolved      bool   // the guard could not be worked out
	Pos             summary.Position
}

// Label returns the name, or what is known of it.
func (t Tool) Label() string { return cmp.Or(t.Name, t.Pattern, "?") }

// Compare orders tools by name and place.
func Compare(a, b Tool) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.Pos.Compare(b.Pos)) }

// IsPlainSDK reports whether the module has tools and no contract.
func (c *Catalog) IsPlainSDK() bool { return c.HasTools && c.Contracts == 0 }

// Select drops the tools that are defined in other files than those chosen, and returns c.
func (c *Catalog) Select(chosen func(file string) bool) *Catalog {
	c.Tools = slices.DeleteFunc(c.Tools, func(tool Tool) bool { return !chosen(tool.Pos.File) })
	return c
}

// Package argument compares what a handler does with its arguments and what its schema says of them.
package argument

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/schema"
)

// A Handler is a tool with what is known of its arguments.
type Handler struct {
	*surface.Tool
	Use *surface.ArgumentUse

	schema *schema.Node
	// middleware holds the uses that its servers' middleware makes, with nil for one that is not known.
	middleware []*surface.ArgumentUse
	logs       func(*flow.Call) bool
	// withinEnums supposes that each argument with an enum has one of its values.
	withinEnums *flow.World
}

// Handlers returns the tools of a program whose handlers are known.
func Handlers(model *surface.Model) []*Handler {
	logs := effect.For(model).Logs
	middleware := map[*surface.Server][]*surface.ArgumentUse{}
	for _, server := range model.Servers {
		for _, passage := range model.Passages(server) {
			middleware[server] = append(middleware[server], passage.Call.ArgumentUse(logs))
		}
	}
	var handlers []*Handler
	for _, tool := range model.Tools {
		if use := tool.ArgumentUse(logs); use != nil {
			h := &Handler{Tool: tool, Use: use, schema: tool.InputSchema(), logs: logs}
			h.withinEnums = h.enumWorld()
			for _, server := range tool.Servers() {
				h.middleware = append(h.middleware, middleware[server]...)
			}
			handlers = append(handlers, h)
		}
	}
	return handlers
}

// CallsValidator reports whether a run, which may be nil, calls a JSON Schema or struct validator.
func CallsValidator(run *flow.Run) bool {
	return run != nil && slices.ContainsFunc(run.Calls, validates)
}

func validates(c *flow.Call) bool {
	return strings.Contains(c.Pkg, "jsonschema") && strings.HasPrefix(c.Name, "Validate") ||
		strings.Contains(c.Pkg, "go-playground/validator") && strings.HasPrefix(c.Name, "Struct") ||
		strings.Contains(c.Pkg, "kin-openapi") && c.Name == "VisitJSON"
}

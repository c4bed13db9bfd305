// Package toolargs checks how handlers read their arguments.
package toolargs

import (
	_ "embed"

	"github.com/mcplint/mcplint/internal/analyzer"
	"github.com/mcplint/mcplint/internal/effect"
	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/schema"
	"github.com/mcplint/mcplint/internal/surface"
)

//go:embed doc.md
var doc string

// Every check needs the program: whoever registers a tool may validate, add or read arguments.
var (
	uncheckedAssertion = &rule.Check{
		Name: "unchecked-assertion", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "An unchecked type assertion on an argument lets a caller cause a panic.",
	}
	impossibleType = &rule.Check{
		Name: "impossible-type", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "An argument is asserted to a type that JSON never decodes to, such as int.",
	}
	undeclared = &rule.Check{
		Name: "undeclared", Severity: finding.Warning, Scope: surface.ProgramScope,
		Summary: "A handler reads an argument that the schema does not declare.",
	}
	unread = &rule.Check{
		Name: "unread", Severity: finding.Warning, Scope: surface.ProgramScope,
		Summary: "The schema declares an argument that the handler never reads.",
	}
)

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name: "toolargs", Summary: "Handlers read the arguments that they declare, and survive any value.", Doc: doc,
	Checks: []*rule.Check{uncheckedAssertion, impossibleType, undeclared, unread}, Run: run,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = analyzer.New(Rule)

// A handler is a tool with what is known of its arguments.
type handler struct {
	*surface.Tool
	schema *schema.Node
	use    *surface.ArgumentUse
	// middleware holds the uses that its servers' middleware makes, with nil for one that is not known.
	middleware []*surface.ArgumentUse
	logs       func(*flow.Call) bool
	// withinEnums supposes that each argument with an enum has one of its values.
	withinEnums *flow.World
}

func run(pass *rule.Pass) {
	model := pass.Model
	if model.Startup == nil || model.Scope == surface.PackageScope {
		return
	}
	logs := effect.For(model).Logs
	middleware := map[*surface.Server][]*surface.ArgumentUse{}
	for _, server := range model.Servers {
		for _, passage := range model.Passages(server) {
			middleware[server] = append(middleware[server], passage.Call.ArgumentUse(logs))
		}
	}
	var handlers []*handler
	for _, tool := range model.Tools {
		if use := tool.ArgumentUse(logs); use != nil {
			h := &handler{Tool: tool, schema: tool.InputSchema(), use: use, logs: logs}
			for _, server := range tool.Servers() {
				h.middleware = append(h.middleware, middleware[server]...)
			}
			handlers = append(handlers, h)
		}
	}
	var tally rule.Tally
	for _, h := range handlers {
		h.checkAssertions(&tally)
	}
	checkUndeclared(handlers, &tally)
	checkUnread(handlers, &tally)
	tally.Report(pass)
}

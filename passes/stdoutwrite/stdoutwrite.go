// Package stdoutwrite reports what a stdio server writes to stdout besides MCP messages.
package stdoutwrite

import (
	_ "embed"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/inspect/stdio"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var checks = []*rule.Check{
	stdio.Print: {
		Name: "print", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "a stdio server prints to stdout",
	},
	stdio.Logger: {
		Name: "logger", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "a stdio server has a logger that writes to stdout",
	},
	stdio.ChildProcess: {
		Name: "child-process", Severity: finding.Error, Scope: surface.ProgramScope,
		Summary: "a stdio server runs a process that inherits stdout",
	},
}

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name: "stdoutwrite", Summary: "a stdio server writes nothing but MCP messages to stdout", Doc: doc,
	Checks: checks, Run: run,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	if pass.Model.Startup == nil || pass.Model.Scope == surface.PackageScope {
		return
	}
	var tally rule.Tally
	for _, transport := range pass.Model.Transports {
		if transport.Kind != surface.Stdio {
			continue
		}
		for _, w := range stdio.Writes(pass.Model, transport) {
			subject := ""
			if w.Kind != stdio.Logger && w.Pos == w.Site.Pos() {
				subject = w.Site.Frame.Func.Name
			}
			tally.Add(checks[w.Kind], w.Tool, w.Pos, subject, func(who string) finding.Finding {
				f := finding.Finding{
					Path: rule.Path(w.Site, w.Callee), Fix: fix(w, pass.Model),
					Notes: []finding.Note{{Pos: transport.Call.Pos(), Message: "stdio is served here"}},
				}
				f.Message, f.Help = describe(w, who)
				return f
			})
		}
	}
	tally.Report(pass)
}

func describe(w stdio.Write, who string) (message, help string) {
	const harm = ", which carries this server's MCP messages; the client may fail to parse them"
	if who == "" {
		who = "the program"
		if stack := w.Site.Stack(); len(stack) > 0 {
			who = stack[len(stack)-1].Func.Name
		}
	}
	switch w.Kind {
	case stdio.Logger:
		return "a logger writes to stdout" + harm, "log to os.Stderr instead"
	case stdio.ChildProcess:
		return who + " runs a process that inherits stdout" + harm, "capture the output, or send it to os.Stderr"
	default:
		return who + " calls " + w.Callee + " on stdout" + harm, "write to os.Stderr instead"
	}
}

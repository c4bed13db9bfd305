// Package stdoutwrite reports what a stdio server writes to stdout besides MCP messages.
package stdoutwrite

import (
	"cmp"
	_ "embed"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var checks = []*rule.Check{
	model.DirectPrint: {
		Name: "print", Severity: finding.Error, Scope: model.ProgramScope,
		Summary: "a stdio server prints to stdout",
	},
	model.LoggerPrint: {
		Name: "logger", Severity: finding.Error, Scope: model.ProgramScope,
		Summary: "a stdio server has a logger that writes to stdout",
	},
	model.ChildPrint: {
		Name: "child-process", Severity: finding.Error, Scope: model.ProgramScope,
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
	var tally rule.Tally
	for _, w := range pass.Model.Prints {
		subject := ""
		if w.Kind != model.LoggerPrint && w.Pos == w.Site.Pos {
			subject = w.Site.Func()
		}
		tally.Add(checks[w.Kind], w.Tool, w.Pos, subject, func(who string) finding.Finding {
			f := finding.Finding{
				Path: rule.Path(w.Site, w.Callee), Fix: fix(w, pass.Model),
				Notes: []finding.Note{{Pos: w.Served, Message: "stdio is served here"}},
			}
			f.Message, f.Help = describe(w, cmp.Or(who, w.Site.Func(), "the program"))
			return f
		})
	}
	tally.Report(pass)
}

func describe(w model.Print, who string) (message, help string) {
	const harm = ", which carries this server's MCP messages; the client may fail to parse them"
	switch w.Kind {
	case model.LoggerPrint:
		return "a logger writes to stdout" + harm, "log to os.Stderr instead"
	case model.ChildPrint:
		return who + " runs a process that inherits stdout" + harm, "capture the output, or send it to os.Stderr"
	default:
		return who + " calls " + w.Callee + " on stdout" + harm, "write to os.Stderr instead"
	}
}

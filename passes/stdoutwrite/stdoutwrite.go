// Package stdoutwrite reports what a stdio server writes to stdout besides MCP messages.
package stdoutwrite

import (
	_ "embed"
	"fmt"

	"github.com/mcplint/mcplint/internal/analyzer"
	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/surface"
)

//go:embed doc.md
var doc string

var (
	prints = &rule.Check{
		Name: "print", Summary: "A stdio server prints to stdout.",
		Severity: finding.Error, Scope: surface.ProgramScope,
	}
	logger = &rule.Check{
		Name: "logger", Summary: "A stdio server has a logger that writes to stdout.",
		Severity: finding.Error, Scope: surface.ProgramScope,
	}
	childProcess = &rule.Check{
		Name: "child-process", Summary: "A stdio server runs a process that inherits stdout.",
		Severity: finding.Error, Scope: surface.ProgramScope,
	}
)

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name: "stdoutwrite", Summary: "A stdio server writes nothing but MCP messages to stdout.", Doc: doc,
	Checks: []*rule.Check{prints, logger, childProcess}, Run: run,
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
		path := newStdioPath(pass.Model, transport)
		for _, w := range path.writes() {
			tally.Add(w.check, w.tool, w.pos, w.subject(), func(who string) finding.Finding { return path.describe(w, who) })
		}
	}
	tally.Report(pass)
}

func (p *stdioPath) describe(w write, who string) finding.Finding {
	const harm = "which carries this server's MCP messages; the client may fail to parse them"
	if who == "" {
		who = "the program"
		if stack := w.site.Stack(); len(stack) > 0 {
			who = stack[len(stack)-1].Func.Name
		}
	}
	f := finding.Finding{
		Path:  rule.Path(w.site, w.callee),
		Notes: []finding.Note{{Pos: p.serving.Call.Pos(), Message: "stdio is served here"}},
		Fix:   fix(w, p.model.Startup),
	}
	switch w.check {
	case logger:
		f.Message, f.Help = "a logger writes to stdout, "+harm, "log to os.Stderr instead"
	case childProcess:
		f.Message = fmt.Sprintf("%s runs a process that inherits stdout, %s", who, harm)
		f.Help = "capture the output, or send it to os.Stderr"
	default:
		f.Message = fmt.Sprintf("%s calls %s on stdout, %s", who, w.callee, harm)
		f.Help = "write to os.Stderr instead"
	}
	return f
}

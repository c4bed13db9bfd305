// Package ownerapproval checks a module against its mcplint.lock.
package ownerapproval

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/project/lock/snapshot"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

// Tools are judged in a program, since an importer may still change or drop one.
var (
	unapprovedTool = &rule.Check{
		Name: "unapproved-tool", Severity: finding.Error, House: true, Scope: model.ProgramScope,
		Summary: "a tool that may write is not in the lock",
	}
	changedTool = &rule.Check{
		Name: "changed-tool", Severity: finding.Error, House: true, Scope: model.ProgramScope,
		Summary: "a tool differs from its entry in the lock",
	}
	majorVersion = &rule.Check{
		Name: "major-version", Severity: finding.Error, House: true, Scope: model.ProgramScope,
		Summary: "a server's major version is not the one in the lock",
	}
	newImport = &rule.Check{
		Name: "new-import", Severity: finding.Error, House: true,
		Summary: "code imports a module that is not in the lock",
	}
	newRequirement = &rule.Check{
		Name: "new-requirement", Severity: finding.Error, House: true, Scope: model.ModuleScope,
		Summary: "go.mod directly requires a module that is not in the lock",
	}
	stale = &rule.Check{
		Name: "stale", Severity: finding.Error, House: true, Scope: model.ModuleScope,
		Summary: "the lock holds something that the module no longer has",
	}
)

// Rule is the rule.
var Rule = &rule.Rule{
	Name:    "ownerapproval",
	Summary: "the owner has approved each write tool, each change to a tool and each dependency",
	Doc:     doc,
	Checks:  []*rule.Check{unapprovedTool, changedTool, majorVersion, newImport, newRequirement, stale},
	Binding: true,
	Run:     run,
}

// Analyzer runs the rule by itself.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	if pass.Enabled(unapprovedTool) || pass.Enabled(changedTool) {
		said := map[remark]bool{}
		for _, tool := range snapshot.Shipped(pass.Model) {
			checkTool(pass, tool, said)
		}
	}
	if pass.Lock == nil {
		return
	}
	for _, server := range snapshot.Servers(pass.Model) {
		checkServer(pass, server)
	}
	if pass.Enabled(newImport) {
		checkImports(pass)
	}
	if pass.Enabled(newRequirement) {
		checkRequirements(pass)
	}
	if pass.Enabled(stale) {
		checkStale(pass)
	}
}

// A remark on a contract is made once, for the first of its surfaces.
type remark struct {
	contract *model.Contract
	detail   lock.Detail
}

func checkTool(pass *rule.Pass, t *model.Tool, said map[remark]bool) {
	tool := snapshot.Tool(t)
	isRepeat := func(detail lock.Detail) bool {
		was := said[remark{t.Contract, detail}]
		said[remark{t.Contract, detail}] = true
		return was && t.Kind != model.KindTool
	}
	found := finding.Finding{Pos: t.Pos, Tool: t.Name, Subject: tool.Name, Help: askOwner(tool.Name)}
	pins := pass.Lock.Named(tool.Name)
	if len(pins) == 0 {
		if tool.Gated && !isRepeat(lock.Detail{}) {
			found.Message = fmt.Sprintf("%s %s, and the owner has not approved it in %s", t.Label(), risk(t), lock.FileName)
			pass.Report(unapprovedTool, found)
		}
		return
	}
	_, details := lock.Nearest(pins, tool)
	if details = slices.DeleteFunc(details, isRepeat); len(details) > 0 {
		found.Message = fmt.Sprintf("%s has changed since the owner approved it: %s", t.Label(), summarise(details))
		if lock.Breaks(details) {
			found.Help = "give the server a new major version, then " + found.Help
		}
		pass.Report(changedTool, found)
	}
}

func risk(t *model.Tool) string {
	switch {
	case t.Destructive.Is(true) && t.Destructive.Stated:
		return "is destructive"
	case !t.ReadOnly.Known:
		return "cannot be shown to be read-only"
	}
	return "is not marked read-only"
}

func checkServer(pass *rule.Pass, s *model.Server) {
	server := snapshot.Server(s)
	if details, free := pass.Lock.CompareServer(server); !free {
		pass.Report(majorVersion, finding.Finding{
			Pos: s.Pos, Subject: server.ID, Help: askOwner(server.ID),
			Message: fmt.Sprintf("server %q has a major version that the owner has not approved: %s", server.ID, summarise(details)),
		})
	}
}

func checkStale(pass *rule.Pass) {
	source := snapshot.Of(pass.Model, pass.Requirements, pass.Catalogue)
	for _, change := range lock.Diff(pass.Lock, source) {
		found := finding.Finding{Pos: pass.Lock.Position(change.Key), Subject: change.String(), Help: askOwner(change.Name)}
		if change.Kind == lock.KindTool {
			found.Tool = change.Name
		}
		details := slices.DeleteFunc(change.Details, func(d lock.Detail) bool { return !d.Absence })
		switch {
		case change.Op == lock.Removed:
			found.Message = fmt.Sprintf("%s is approved but no longer in the module, so it could return unreviewed", change.Key)
		case len(details) > 0:
			found.Message = fmt.Sprintf("the lock holds more of %s than the module has: %s", change.Key, summarise(details))
		default:
			continue
		}
		if lock.Breaks(details) {
			found.Help = "give the server a new major version, then " + found.Help
		}
		pass.Report(stale, found)
	}
}

// summarise keeps a message to one line. What breaks clients comes first.
func summarise(details []lock.Detail) string {
	const shown = 3
	var breaking, others []string
	for _, detail := range details {
		if detail.Breaking {
			breaking = append(breaking, detail.String())
		} else {
			others = append(others, detail.String())
		}
	}
	texts := slices.Concat(breaking, others)
	if len(texts) > shown {
		texts = append(texts[:shown], fmt.Sprintf("and %d more", len(texts)-shown))
	}
	return strings.Join(texts, "; ")
}

func askOwner(name string) string {
	return "run: " + lock.Command(name) + ", and have the owner review " + lock.FileName
}

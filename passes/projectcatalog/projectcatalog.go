// Package projectcatalog checks a project's catalogue of the servers that it owns.
package projectcatalog

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/project/mcps"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

//go:embed doc.md
var doc string

var (
	unreadable = &rule.Check{
		Name: "unreadable", Severity: finding.Error, Scope: model.ModuleScope,
		Summary: "an entry has no front matter that can be read, or a file that cannot",
	}
	badName = &rule.Check{
		Name: "name", Severity: finding.Error, Scope: model.ModuleScope,
		Summary: "a name is missing, malformed, reserved, used twice or not that of its folder",
	}
	badVersion = &rule.Check{
		Name: "version", Severity: finding.Error, Scope: model.ModuleScope,
		Summary: "a version is not semantic, or not that of the server in the code",
	}
	credential = &rule.Check{
		Name: "credential", Severity: finding.Error, Scope: model.ModuleScope, CWE: 798,
		Summary: "a file of an entry holds a credential",
	}
	sameVersion = &rule.Check{
		Name: "same-version", Severity: finding.Error, Scope: model.ModuleScope,
		Summary: "an entry's files have changed since the lock pinned them, and its version has not",
	}
)

// Rule is the rule's declaration.
var Rule = &rule.Rule{
	Name:    "projectcatalog",
	Summary: "the project's catalogue of its servers is well formed, true and free of credentials",
	Doc:     doc,
	Checks:  []*rule.Check{unreadable, badName, badVersion, credential, sameVersion},
	Run:     run,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = analyzer.New(Rule)

var (
	wellFormed = regexp.MustCompile(`^[a-z][a-z0-9-]{0,62}$`)
	reserved   = []string{"jira", "slack", "outlook", "registry"}
)

// An entry is one under review.
type entry struct {
	mcps.Entry
	pass *rule.Pass
}

func run(pass *rule.Pass) {
	firstUse := map[string]string{}
	for _, each := range pass.Catalogue {
		e := entry{each, pass}
		for _, c := range e.Credentials {
			pass.Report(credential, finding.Finding{
				Pos: summary.Position{File: c.File, Line: c.Line, Col: 1}, Subject: c.Kind, Secret: true,
				Message: "the catalogue holds " + c.Kind + ", which everyone who can read the project can use",
				Help:    "revoke it, and name the environment variable that holds the new one",
			})
		}
		for _, reason := range e.Unread {
			e.report(unreadable, 1, "has a file that was not checked: "+reason, "move that file out of the catalogue")
		}
		if e.Problem != "" {
			e.report(unreadable, 1, "cannot be read: "+e.Problem, "start the file with ---, a name, a version and ---, each on a line of its own")
			continue
		}
		e.checkName(firstUse[e.Name.Text])
		if firstUse[e.Name.Text] == "" {
			firstUse[e.Name.Text] = e.File
		}
		e.checkVersion()
	}
}

func (e entry) report(check *rule.Check, line int, problem, help string) {
	e.pass.Report(check, finding.Finding{
		Pos: summary.Position{File: e.File, Line: max(1, line), Col: 1}, Subject: e.ID,
		Message: fmt.Sprintf("catalogue entry %q %s", e.ID, problem), Help: help,
	})
}

// checkName quotes no name, since a malformed one may be anything.
func (e entry) checkName(usedIn string) {
	switch name, line := e.Name.Text, e.Name.Line; {
	case name == "":
		e.report(badName, line, "has no name", "add a name that is the same as the folder's")
	case !wellFormed.MatchString(name):
		e.report(badName, line, "has a name that does not match [a-z][a-z0-9-]{0,62}", "rename the entry and its folder")
	case slices.Contains(reserved, name):
		e.report(badName, line, "has a name that is reserved, as are "+strings.Join(reserved, ", "), "rename the entry and its folder")
	case name != e.ID:
		e.report(badName, line, "has another name than its folder", "give both the same name")
	case usedIn != "":
		e.report(badName, line, "has the same name as "+e.pass.Settings.Relative(usedIn)+", so one hides the other", "rename one of the two")
	}
}

func (e entry) checkVersion() {
	version, line := e.Version.Text, e.Version.Line
	if !e.IsSemantic() {
		e.report(badVersion, line, "has no semantic version", "give it one such as 1.0.0")
		return
	}
	for _, server := range e.pass.Model.Servers {
		isNamed := server.Name.Known && server.Name.Value == e.Name.Text
		if isNamed && server.Version.Known && strings.TrimPrefix(server.Version.Value, "v") != strings.TrimPrefix(version, "v") {
			e.report(badVersion, line, fmt.Sprintf("has version %s, and the server of that name in the code has %q", version, server.Version.Value), "give both the same version")
			break
		}
	}
	if e.pass.Lock.IsRewritten(lock.EntryOf(e.Entry)) {
		e.report(sameVersion, line, fmt.Sprintf("has changed since %s pinned version %s, so that version means two things", lock.FileName, version),
			"raise the version, then run: "+lock.Command(e.Name.Text))
	}
}

// Package toolcatalog checks the names and texts under which a server lists its tools.
package toolcatalog

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

//go:embed doc.md
var doc string

var (
	invalidName = &rule.Check{
		Name: "invalid-name", Severity: finding.Warning,
		Summary: "a tool's name has a character or length that the specification rules out",
	}
	duplicateName = &rule.Check{
		Name: "duplicate-name", Severity: finding.Error,
		Summary: "one server gets two tools of one name",
	}
	noDescription = &rule.Check{
		Name: "no-description", Severity: finding.Warning,
		Summary: "a tool has no description",
	}
	credential = &rule.Check{
		Name: "credential", Severity: finding.Error,
		Summary: "a description, title, default or the server's instructions hold a credential",
	}
	reservedName = &rule.Check{
		Name: "reserved-name", Severity: finding.Warning, House: true,
		Summary: "a tool or server takes a reserved id as its name",
	}
	serverVersion = &rule.Check{
		Name: "server-version", Severity: finding.Warning, House: true,
		Summary: "a server's version is not a semantic version",
	}
)

// Rule is the rule toolcatalog.
var Rule = &rule.Rule{
	Name: "toolcatalog", Summary: "tools have valid, unique names and descriptions that hold no credential", Doc: doc, Run: run,
	Checks: []*rule.Check{invalidName, duplicateName, noDescription, credential, reservedName, serverVersion},
}

// Analyzer runs [Rule].
var Analyzer = analyzer.New(Rule)

const maxName = 128

var reservedIDs = []string{"jira", "slack", "outlook", "registry"}

func reserved(name string) bool { return slices.Contains(reservedIDs, strings.ToLower(name)) }

func run(pass *rule.Pass) {
	var tally rule.Tally
	for _, tool := range pass.Model.Tools {
		if tool.Final() {
			checkName(&tally, tool)
			checkDescription(&tally, tool)
		}
	}
	for _, server := range pass.Model.Servers {
		checkServer(pass, server)
	}
	checkDuplicates(pass)
	checkCredentials(&tally, pass.Model)
	tally.Report(pass)
}

func checkName(tally *rule.Tally, tool *model.Tool) {
	name := tool.NameText
	report := func(check *rule.Check, problem, help string) {
		tally.Add(check, tool, name.Pos, "", func(who string) finding.Finding { return finding.Finding{Message: who + " " + problem, Help: help} })
	}
	const help = "use 1 to 128 ASCII letters, digits, '_', '-' and '.'"
	known := strings.ReplaceAll(name.Value, words.Hole, "")
	switch bad := strings.TrimLeft(known, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."); {
	case name.Known && known == "":
		tally.Add(invalidName, tool, tool.Pos, "", func(string) finding.Finding {
			return finding.Finding{Message: "a tool has an empty name, so no client can call it", Help: help}
		})
	case bad != "":
		report(invalidName, fmt.Sprintf("has %q in its name, which the specification rules out; clients may drop the tool or the server", []rune(bad)[0]), help)
	case len(known) > maxName:
		report(invalidName, fmt.Sprintf("has a name of more than %d characters; clients may drop the tool or the server", maxName), help)
	case reserved(tool.Name):
		report(reservedName, "takes a reserved id as its name", "name it for what it does; "+strings.Join(reservedIDs, ", ")+" are reserved")
	}
}

func checkDescription(tally *rule.Tally, tool *model.Tool) {
	text := tool.Description
	if !text.Known || strings.TrimSpace(text.Value) != "" || text.Varies {
		return
	}
	pos := tool.Pos
	if tool.Contract != nil {
		pos = tool.Contract.Pos
	}
	tally.Add(noDescription, tool, pos, "", func(who string) finding.Finding {
		return finding.Finding{Message: who + " has no description, so a model must guess when to call it", Help: "say what it does and when to use it"}
	})
}

func checkServer(pass *rule.Pass, server *model.Server) {
	if server.Name.Known && reserved(server.Name.Value) {
		pass.Report(reservedName, finding.Finding{
			Pos: server.Name.Pos, Subject: "server", Message: fmt.Sprintf("server %q takes a reserved id as its name", server.Name.Value),
			Help: "choose another name; " + strings.Join(reservedIDs, ", ") + " are reserved",
		})
	}
	if version := server.Version; version.Known && !semantic(version.Value) {
		problem := fmt.Sprintf("the server's version %q is not a semantic version", secret.Redact(version.Value))
		if version.Value == "" {
			problem = "the server has no version"
		}
		pass.Report(serverVersion, finding.Finding{
			Pos: version.Pos, Subject: "server", Message: problem + ", so clients and operators cannot order its releases",
			Help: "use MAJOR.MINOR.PATCH, or keep the version in a package variable that the build sets",
		})
	}
}

// semantic reports whether a version has all three numbers. It may start with v, as Go's do.
func semantic(version string) bool {
	version = "v" + strings.TrimPrefix(version, "v")
	return semver.IsValid(version) && semver.Canonical(version)+semver.Build(version) == version
}

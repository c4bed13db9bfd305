package ownerapproval

import (
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/project/lock/snapshot"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// checkImports reports a new module where it comes in: in a package that imports it, and none of whose own imports does.
func checkImports(pass *rule.Pass) {
	seen := map[string]bool{}
	for _, imported := range snapshot.Imports(pass.Model, pass.Requirements) {
		if !seen[imported.Entry] && imported.By == pass.Model.Root && !slices.Contains(pass.Lock.Dependencies, imported.Entry) {
			pass.Report(newImport, newDependency(imported.Requirement, importPos(srcedit.Of(pass.Model), imported)))
		}
		seen[imported.Entry] = true
	}
}

// checkRequirements reports the new modules that only tests, tools or other builds use.
func checkRequirements(pass *rule.Pass) {
	imports := snapshot.Imports(pass.Model, pass.Requirements)
	for _, r := range pass.Requirements {
		imported := slices.ContainsFunc(imports, func(i snapshot.Import) bool { return i.Entry == r.Entry })
		if !r.Indirect && !imported && !slices.Contains(pass.Lock.Dependencies, r.Entry) {
			pass.Report(newRequirement, newDependency(r, r.Pos))
		}
	}
}

func newDependency(r lock.Requirement, pos summary.Position) finding.Finding {
	return finding.Finding{
		Pos: pos, Subject: r.Entry, Help: askOwner(r.Module),
		Message: fmt.Sprintf("module %q is a direct dependency that the owner has not approved in %s", r.Entry, lock.FileName),
	}
}

// importPos finds an import in the source, since a summary keeps only its path.
func importPos(files *srcedit.Files, imported snapshot.Import) summary.Position {
	var names []string
	for _, file := range imported.By.Files {
		if !file.Test {
			names = append(names, file.Name)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		at := files.File(name)
		if specs := at.Imports(imported.Path); len(specs) > 0 {
			return at.Position(specs[0])
		}
	}
	return summary.Position{File: names[0], Line: 1, Col: 1}
}

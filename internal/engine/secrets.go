package engine

import (
	"slices"
	"strings"
	"sync"

	"github.com/mcplint/mcplint/internal/knowledge/literal"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// lazySecrets returns a function that finds the credentials in the engine's packages on its first call. A clean run needs none.
func (e *Engine) lazySecrets() func() *literal.Secrets {
	return sync.OnceValue(func() *literal.Secrets {
		packages := make([]*summary.Package, len(e.nodes))
		for i, n := range e.nodes {
			packages[i] = n.Package.Package
		}
		return literal.Find(packages)
	})
}

// SecretLines returns the lines that no output may quote, in the files of some findings.
func (e *Engine) SecretLines(findings []finding.Finding) []summary.Position {
	return e.secretLines(findings, e.lazySecrets(), func(summary.Position) bool { return true })
}

// quoted returns a test for the lines that a report may quote: those of the findings, and any in a file with a fix.
func quoted(findings []finding.Finding) func(summary.Position) bool {
	lines, edited := map[summary.Position]bool{}, map[string]bool{}
	for _, f := range findings {
		if lines[summary.Position{File: f.Pos.File, Line: f.Pos.Line, Col: 1}] = true; f.Fix != nil {
			for _, edit := range f.Fix.Edits {
				edited[edit.File] = true
			}
		}
	}
	return func(line summary.Position) bool { return lines[line] || edited[line.File] }
}

func (e *Engine) secretLines(findings []finding.Finding, secrets func() *literal.Secrets, wanted func(summary.Position) bool) []summary.Position {
	lines, read := finding.Secrets(findings), map[string]bool{}
	for _, f := range findings {
		name := f.Pos.File
		if read[name] {
			continue
		}
		read[name] = true
		for i, line := range strings.Split(e.Text(name), "\n") {
			at := summary.Position{File: name, Line: i + 1, Col: 1}
			isUse := func(use summary.Position) bool { return use.Line == at.Line && use.File == name }
			if wanted(at) && (slices.ContainsFunc(secrets().Places, isUse) || secrets().InLine(line)) {
				lines = append(lines, at)
			}
		}
	}
	return lines
}

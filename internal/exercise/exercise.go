// Package exercise works out which tools a module's tests exercise, without running them.
package exercise

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

// Tests are read only once a rule asks about a tool. They may not be used concurrently.
type Tests struct {
	code     func(summary.TestFilter) *summary.Tests
	evidence map[*surface.Model]*evidence
}

// New returns the tests that load reads.
func New(load func(summary.TestFilter) *summary.Tests) *Tests {
	return &Tests{code: load, evidence: map[*surface.Model]*evidence{}}
}

// A Verdict tells whether some test exercises a tool.
type Verdict struct {
	Tested flow.Answer
	// Doubt says why the answer is [flow.Maybe], and Pos where.
	Doubt string
	Pos   summary.Position
}

// Of judges a tool of a module's merged model.
func (tests *Tests) Of(m *surface.Model, t *surface.Tool) Verdict {
	e := tests.evidence[m]
	if e == nil {
		e = gather(m, tests.code)
		tests.evidence[m] = e
	}
	handler := t.HandlerFunc()
	if e.named[t.Name] || e.direct[t] {
		return Verdict{Tested: flow.Yes}
	}
	if pos, ok := e.ambiguous[t]; ok {
		return Verdict{Doubt: "a test calls a handler that other tools share", Pos: pos}
	}
	if i := slices.IndexFunc(e.vague, func(c vagueCall) bool { return mayBe(c.name, t.Name) }); i >= 0 {
		return Verdict{Doubt: "a test calls a tool whose name is chosen at run time", Pos: e.vague[i].pos}
	}
	if i := slices.IndexFunc(e.unread, func(f unreadFile) bool { return f.mayTest(t, handler) }); i >= 0 {
		file := e.unread[i]
		return Verdict{
			Doubt: fmt.Sprintf("%s %s", m.Settings.Relative(file.Name), file.Reason),
			Pos:   summary.Position{File: file.Name, Line: 1, Col: 1},
		}
	}
	switch {
	case e.cut != nil:
		return Verdict{Doubt: "in a test, " + e.cut.Reason, Pos: e.cut.Pos()}
	case t.Name == "" && len(e.named) > 0:
		return Verdict{Doubt: "its name is chosen at run time", Pos: t.Pos}
	}
	return Verdict{Tested: flow.No}
}

// mayBe reports whether a name with holes in it could be the given one.
func mayBe(pattern, name string) bool {
	prefix, _, _ := strings.Cut(pattern, flow.Hole)
	return strings.HasPrefix(name, prefix) && strings.HasSuffix(name, pattern[strings.LastIndex(pattern, flow.Hole)+1:])
}

// Package exercise works out which tools a module's tests exercise, without running them.
package exercise

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Loader summarises the tests that a filter picks.
type Loader func(summary.TestFilter) *summary.Tests

// A Target is a tool, as far as a test can tell it from others.
type Target struct {
	Name    string
	Handler *summary.Func // nil if it is not known
}

// TargetOf returns the target that a tool is.
func TargetOf(t *surface.Tool) Target { return Target{t.Name, t.HandlerFunc()} }

// Tests are the tests of one module.
type Tests struct{ evidence func() *evidence }

// New returns the tests of a module, of whose model it needs only the packages. Targets waits for its tools.
func New(m *surface.Model, load Loader, targets func() []Target) *Tests {
	return &Tests{sync.OnceValue(func() *evidence {
		load(testFilter(m, nil)) // most are wanted whatever the tools are, so they need not wait for them
		return gather(m, targets(), load)
	})}
}

// Read does the costly work now, rather than when a rule first asks.
func (tests *Tests) Read() { tests.evidence() }

// A Verdict tells whether some test exercises a tool.
type Verdict struct {
	Tested flow.Answer
	// Doubt says why the answer is [flow.Maybe], and Pos where.
	Doubt string
	Pos   summary.Position
}

// Of judges a tool of the module's merged model.
func (tests *Tests) Of(t *surface.Tool) Verdict {
	e, target := tests.evidence(), TargetOf(t)
	if e.tested(target) {
		return Verdict{Tested: flow.Yes}
	}
	if pos, ok := e.ambiguous[target]; ok {
		return Verdict{Doubt: "a test calls a handler that other tools share", Pos: pos}
	}
	if i := slices.IndexFunc(e.vague, func(c vagueCall) bool { return mayBe(c.name, t.Name) }); i >= 0 {
		return Verdict{Doubt: "a test calls a tool whose name is chosen at run time", Pos: e.vague[i].pos}
	}
	if i := slices.IndexFunc(e.unread, func(f unreadFile) bool { return f.mayTest(t, target.Handler) }); i >= 0 {
		file := e.unread[i]
		return Verdict{
			Doubt: fmt.Sprintf("%s %s", e.model.Settings.Relative(file.Name), file.Reason),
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

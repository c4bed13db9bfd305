// Package exercise works out which tools a module's tests exercise, without running them.
package exercise

import (
	"slices"
	"strings"
	"sync"

	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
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
func TargetOf(t *model.Tool) Target { return Target{t.Name, t.Handler} }

// Tests are the tests of one module.
type Tests struct{ evidence func() *evidence }

// New returns the tests of a module, of whose model it needs only the packages. Targets waits for its tools.
func New(m *model.Program, load Loader, targets func() []Target) *Tests {
	return &Tests{sync.OnceValue(func() *evidence {
		load(testFilter(m, nil)) // most are wanted whatever the tools are, so they need not wait for them
		return gather(m, targets(), load)
	})}
}

// Read does the costly work now, rather than when a rule first asks.
func (tests *Tests) Read() { tests.evidence() }

// Of judges a tool of the module's merged record.
func (tests *Tests) Of(t *model.Tool) model.TestVerdict {
	e := tests.evidence()
	if e.tested(TargetOf(t)) {
		return model.TestVerdict{Tested: true}
	}
	return model.TestVerdict{Doubt: e.doubt(t)}
}

// doubt returns where a test may exercise a tool out of sight, or nil.
func (e *evidence) doubt(t *model.Tool) *model.Doubt {
	if pos, ok := e.ambiguous[TargetOf(t)]; ok {
		return &model.Doubt{Reason: "a test calls a handler that other tools share", Pos: pos}
	}
	if i := slices.IndexFunc(e.vague, func(c vagueCall) bool { return mayBe(c.name, t.Name) }); i >= 0 {
		return &model.Doubt{Reason: "a test calls a tool whose name is chosen at run time", Pos: e.vague[i].pos}
	}
	if i := slices.IndexFunc(e.unread, func(f unreadFile) bool { return f.mayTest(t, t.Handler) }); i >= 0 {
		file := e.unread[i]
		return &model.Doubt{Reason: e.model.Settings.Relative(file.Name) + " " + file.Reason, Pos: summary.Position{File: file.Name, Line: 1, Col: 1}}
	}
	if e.cut == nil && t.Name == "" && len(e.named) > 0 {
		return &model.Doubt{Reason: "its name is chosen at run time", Pos: t.Pos}
	}
	return e.cut
}

// mayBe reports whether a name with holes in it could be the given one.
func mayBe(pattern, name string) bool {
	prefix, _, _ := strings.Cut(pattern, words.Hole)
	return strings.HasPrefix(name, prefix) && strings.HasSuffix(name, pattern[strings.LastIndex(pattern, words.Hole)+1:])
}

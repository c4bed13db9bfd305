package exercise

import (
	"bytes"
	"go/token"
	"os"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A search evaluates only the tests that can lead to a tool which is not yet known
// to be tested, those nearest to its handler first.
type search struct {
	*evidence
	callers  summary.Callers
	clients  []*summary.Func // that call a tool by name
	binaries []*binary
	binaryOf map[*summary.Func]*binary // of each test that has not run
	barren   map[*summary.Func]bool    // all tests that lead to these have run

	leadsToClient, callsHandler map[*summary.Func]bool
	shapes                      map[shape]bool // of the handlers
}

type binary struct {
	summary.TestBinary
	byHand  bool // it spells requests out
	left    int  // tests that have not run
	started *surface.TestBinary
	outline *outline
}

func gather(m *model.Program, targets []Target, load Loader) *evidence {
	s := &search{evidence: newEvidence(m, targets), callers: summary.Callers{}, binaryOf: map[*summary.Func]*binary{}, barren: map[*summary.Func]bool{}}
	if len(targets) == 0 {
		return s.evidence
	}
	tests := load(testFilter(m, targets))
	s.unread = readAsText(m, tests.Unread)
	s.index(tests)
	for _, target := range targets {
		if target.Handler != nil {
			s.runUntilTested(target, []*summary.Func{target.Handler})
		}
		s.runUntilTested(target, s.clients)
	}
	return s.evidence
}

func (s *search) index(tests *summary.Tests) {
	byHand := map[*summary.Package]bool{}
	for _, p := range slices.Concat(s.model.Packages, tests.Packages) {
		s.callers.Add(p)
		for _, fn := range p.Funcs {
			spells := spellsRequest(fn)
			if byHand[p] = byHand[p] || spells; spells || fn.Names(discover.CallsTools) {
				s.clients = append(s.clients, fn)
			}
		}
	}
	s.leadsToClient, s.shapes = s.callers.AllLeadingTo(s.clients, false), map[shape]bool{}
	s.findHandlerCallers(s.model.Packages)
	for _, linked := range summary.TestBinaries(s.model.Packages, tests) {
		if inModule(s.model, linked.Path) {
			b := &binary{TestBinary: linked, outline: &outline{search: s, wanted: map[string]bool{}}, byHand: slices.ContainsFunc(linked.Packages, func(p *summary.Package) bool { return byHand[p] })}
			s.binaries = append(s.binaries, b)
			for _, test := range b.Tests() {
				s.binaryOf[test], b.left = b, b.left+1
			}
		}
	}
}

// runUntilTested runs the tests that lead to funcs, until one exercises the target.
func (s *search) runUntilTested(target Target, funcs []*summary.Func) {
	var walked []*summary.Func
	for fn := range s.callers.LeadingTo(funcs, true, s.barren) {
		walked = append(walked, fn)
		if s.runTests(target, fn); s.tested(target) {
			// Tests beyond these are still to run, so another target must come this way again.
			for _, fn := range walked {
				delete(s.barren, fn)
			}
			return
		}
	}
}

// runTests runs fn if it is a test. What start-up code has got hold of, any test of its binaries may use.
func (s *search) runTests(target Target, fn *summary.Func) {
	tests := []*summary.Func{fn}
	if fn == fn.Package().Init() || fn.Name == "TestMain" {
		for _, b := range s.binaries {
			if slices.Contains(b.Packages, fn.Package()) {
				tests = append(tests, b.Tests()...)
			}
		}
	}
	for _, test := range tests {
		b := s.binaryOf[test]
		if b == nil || s.tested(target) {
			continue
		}
		delete(s.binaryOf, test)
		s.runTest(b, test)
		if b.left--; b.left == 0 {
			b.started = nil
		}
	}
}

func (s *search) runTest(b *binary, test *summary.Func) {
	if b.started == nil {
		// What a handler calls only tells more if tools share it.
		isOwnHandler := func(fn *summary.Func) bool { return len(s.handlers[fn]) == 1 }
		b.started = discover.StartTests(s.model.Input, b.Packages, &flow.Testing{Skips: isOwnHandler, Describes: b.outline.describes})
		s.read(b, b.started.Startup)
	}
	run := b.started.Run(test)
	for !b.outline.inFull && b.outline.widen(b, run) {
		run = b.started.Run(test)
	}
	b.outline.inFull = false
	s.read(b, run)
}

// testFilter leaves out the tests that can reach no handler and no client, which in a large module are most.
func testFilter(m *model.Program, targets []Target) summary.TestFilter {
	reaches := map[string]bool{}
	for _, target := range targets {
		if target.Handler != nil {
			reaches[target.Handler.Package().Path] = true
		}
	}
	leads := func(path string) bool { return reaches[path] || m.SDKOf(path) != nil || m.Layer.Owns(path) }
	for _, p := range m.Packages {
		reaches[p.Path] = reaches[p.Path] || slices.ContainsFunc(p.Imports, leads) || slices.ContainsFunc(p.Funcs, spellsRequest)
	}
	return func(paths, files []string) bool {
		return slices.ContainsFunc(paths, leads) || slices.ContainsFunc(files, func(name string) bool {
			text, err := os.ReadFile(name)
			return err != nil || bytes.Contains(text, []byte(surface.CallMethod))
		})
	}
}

func inModule(m *model.Program, path string) bool {
	return strings.HasPrefix(path+"/", m.Settings.Module+"/")
}

// spellsRequest reports whether fn uses the protocol's method for a call, other than to compare, as a server does.
func spellsRequest(fn *summary.Func) bool {
	isMethod := func(c summary.Const) bool { return strings.Contains(c.Text, surface.CallMethod) }
	return slices.ContainsFunc(fn.Consts, isMethod) && slices.ContainsFunc(fn.Code, func(in summary.Instr) bool {
		compares := in.Op == summary.OpBinary && token.Token(in.Aux) != token.ADD
		return !compares && slices.ContainsFunc(in.Args, func(ref summary.Ref) bool { return ref < 0 && isMethod(fn.Consts[^ref]) })
	})
}

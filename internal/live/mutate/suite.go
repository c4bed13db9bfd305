package mutate

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/summary"
)

// A suite is the tests of one package.
type suite struct {
	*load.Package
	links   map[string]bool // the own packages in its binary
	broken  string          // why its tests could not be read
	binary  summary.TestBinary
	callers summary.Callers
	// spawners are the functions of its test code that start a program, which may be the server, built on the spot.
	spawners []*summary.Func
}

func suitesOf(cfg Config, tests *summary.Tests) []*suite {
	var plain []*summary.Package
	for _, model := range cfg.Models {
		plain = append(plain, model.Packages...)
	}
	binaries, byPath := summary.TestBinaries(plain, tests), map[string]*load.Package{}
	for _, p := range cfg.Listing.Packages {
		byPath[p.Path] = p
	}
	var suites []*suite
	for _, p := range cfg.Listing.Packages {
		if !p.Module.Main || len(p.TestFiles) == 0 {
			continue
		}
		s := &suite{Package: p, links: map[string]bool{}}
		for work := append([]string{p.Path}, p.TestImports...); len(work) > 0; work = work[1:] {
			if imported := byPath[work[0]]; imported != nil && !s.links[work[0]] {
				s.links[work[0]], work = true, append(work, imported.Imports...)
			}
		}
		if i := slices.IndexFunc(tests.Unread, func(f summary.UnreadFile) bool { return f.Package == p.Path && !f.Hidden }); i >= 0 {
			s.broken = "a test file of " + p.Path + " " + tests.Unread[i].Reason
		} else if i := slices.IndexFunc(binaries, func(b summary.TestBinary) bool { return b.Path == p.Path }); i >= 0 {
			s.binary, s.spawners = binaries[i], spawners(binaries[i])
		}
		suites = append(suites, s)
	}
	// The smallest are the quickest to build, and the nearest to a check.
	slices.SortStableFunc(suites, func(a, b *suite) int { return cmp.Or(len(a.spawners)-len(b.spawners), len(a.links)-len(b.links)) })
	return suites
}

func spawners(binary summary.TestBinary) []*summary.Func {
	startsProgram := func(c *summary.Callee) bool { return strings.HasPrefix(c.ID, "os/exec.Command") }
	var found []*summary.Func
	for _, p := range binary.Packages {
		isHelper := slices.Contains(p.Imports, "testing")
		for _, fn := range p.Funcs {
			if fn.Names(startsProgram) && (p.Files[fn.Pos.File].Test || isHelper && p.Path != binary.Path) {
				found = append(found, fn)
			}
		}
	}
	return found
}

// reaching returns the tests that can reach one of the functions. It errs towards more: a call through an interface
// reaches every method of that name, a value in an interface has all its exported methods called, and a spawner reaches all.
func (s *suite) reaching(targets []*summary.Func) []string {
	if s.callers == nil {
		s.indexCallers()
	}
	reached, always := s.callers.AllLeadingTo(slices.Concat(s.spawners, targets), true), false
	for fn := range reached {
		always = always || fn.Name == "init" || fn.Name == "TestMain"
	}
	var names []string
	for _, test := range s.binary.Tests() {
		if test.Method == "" && (always || reached[test]) {
			names = append(names, test.Name)
		}
	}
	return names
}

func (s *suite) indexCallers() {
	s.callers = summary.Callers{}
	byPath := map[string]*summary.Package{}
	for _, p := range s.binary.Packages {
		byPath[p.Path] = p
		s.callers.Add(p)
		for _, fn := range p.Funcs {
			for _, in := range fn.Code {
				if in.Op == summary.OpBox {
					exportedMethods(byPath, p.Type(summary.TypeRef(in.Aux)).Deref(), func(id string) { s.callers.Link(fn, id) })
				}
			}
		}
	}
}

func exportedMethods(packages map[string]*summary.Package, t *summary.Type, yield func(id string)) {
	home := packages[t.Pkg]
	if home == nil || home.Declaration(t.ID) == nil || t.Kind == summary.Interface {
		return
	}
	for _, method := range home.Declaration(t.ID).Methods {
		if token.IsExported(method.Name) {
			yield(home.Declaration(t.ID).Package().Callees[method.Callee].ID)
		}
	}
}

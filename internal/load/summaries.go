package load

import (
	"context"
	"errors"
	"slices"
)

// Summaries summarises all own packages, without their tests.
func (l *Listing) Summaries(ctx context.Context) (*Result, error) {
	units, err := l.runPlain(ctx, nil)
	if err != nil {
		return nil, err
	}
	// Running cgo on a dependency is slow, so it waits until own code turns out to need a type from C.
	if realCgo := l.cgoBehindUnknownTypes(units); len(realCgo) > 0 {
		if units, err = l.runPlain(ctx, realCgo); err != nil {
			return nil, err
		}
	}
	result := l.result(units)
	if goVersion := l.goCmd.env.GOVERSION; newerThanBinary(goVersion) && slices.ContainsFunc(units, l.blamesNewerGo) {
		return nil, newerGoError("the code, or the standard library that it uses,", goVersion)
	}
	result.Problems = slices.Concat(l.problems, result.Problems)
	return result, nil
}

func (l *Listing) runPlain(ctx context.Context, realCgo map[*node]bool) ([]*unit, error) {
	s := l.newSession(realCgo)
	var units []*unit
	for _, n := range l.own {
		if n.hasCode() {
			u := &unit{node: n, path: n.ImportPath, files: n.GoFiles, cgo: len(n.CgoFiles) > 0, imported: true}
			s.plain[n] = s.link(u, n.imports)
			units = append(units, u)
		}
	}
	if err := s.run(ctx, units); err != nil {
		return nil, err
	}
	l.session = s
	return units, nil
}

func (l *Listing) cgoBehindUnknownTypes(units []*unit) map[*node]bool {
	var suspects []string
	for _, u := range units {
		if unknown, ok := errors.AsType[*unknownTypeError](u.err); ok {
			suspects = append(suspects, unknown.object.Pkg().Path())
		}
	}
	realCgo := map[*node]bool{}
	for n := range closure(l.graph.lookUp(suspects)) {
		if len(n.CgoFiles) > 0 && !n.Standard && n.own == nil {
			realCgo[n] = true
		}
	}
	return realCgo
}

// Tests summarises the tests of the picked packages: of each, its in-package
// tests and then its external ones. What an earlier call has done is not done again.
func (l *Listing) Tests(ctx context.Context, pick func(*Package) bool) (*Result, error) {
	picked := slices.DeleteFunc(slices.Clone(l.own), func(n *node) bool {
		return len(n.own.TestFiles) == 0 || !n.own.Module.Main || !pick(n.own)
	})
	if len(picked) == 0 {
		return &Result{}, nil
	}
	if l.session == nil {
		if _, err := l.Summaries(ctx); err != nil {
			return nil, err
		}
	}
	if err := l.extend(ctx, l.unlistedTestImports(picked)); err != nil {
		return nil, err
	}
	var units, fresh []*unit
	for _, n := range picked {
		if l.session.tests[n] == nil {
			l.session.tests[n] = l.session.testUnits(n)
			fresh = append(fresh, l.session.tests[n]...)
		}
		units = append(units, l.session.tests[n]...)
	}
	if err := l.session.run(ctx, fresh); err != nil {
		return nil, err
	}
	return l.result(units), nil
}

func (s *session) testUnits(n *node) []*unit {
	var units []*unit
	if len(n.TestGoFiles) > 0 {
		u := &unit{
			node: n, path: n.ImportPath, files: slices.Concat(n.GoFiles, n.TestGoFiles),
			cgo: len(n.CgoFiles) > 0, tests: true, imported: len(n.XTestGoFiles) > 0, base: s.plain[n],
		}
		units = append(units, s.link(u, slices.Concat(n.imports, s.graph.lookUp(n.TestImports))))
	}
	if len(n.XTestGoFiles) > 0 {
		u := &unit{node: n, path: n.ImportPath + "_test", files: n.XTestGoFiles, tests: true}
		// The package with its tests comes first, to be found in place of the plain one.
		u.own = slices.Clone(units)
		units = append(units, s.link(u, s.graph.lookUp(n.XTestImports)))
	}
	return units
}

func (l *Listing) result(units []*unit) *Result {
	result := new(Result)
	for _, u := range units {
		p := *u.node.own
		p.Path, p.Summary = u.path, u.summary
		if u.tests {
			p.ForTest = u.node.ImportPath
		}
		if u.err == nil {
			p.Name = u.summary.Name
			result.Packages = append(result.Packages, &p)
			continue
		}
		if u.tests && !u.external() {
			p.Path += " (with its tests)"
		}
		result.Problems = append(result.Problems, Problem{Package: p.Path, Matched: p.Matched, Reason: l.reason(u)})
	}
	return result
}

// reason names the likeliest cause of a unit's failure, rather than its echoes.
func (l *Listing) reason(u *unit) string {
	for _, n := range u.foreign {
		if !n.hasCode() && n.Error != nil {
			return "it imports " + n.ImportPath + ", which could not be loaded: " + n.listError()
		}
	}
	reason := l.relative(oneLine(u.err.Error()))
	if i := slices.IndexFunc(u.own, func(imported *unit) bool { return imported.broken }); i >= 0 {
		reason += "; it imports " + u.own[i].path + ", which was skipped too"
	}
	return reason
}

package guard

import (
	"regexp/syntax"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
)

// A PathTest is a comparison of the request's path that has a say in whether a credential is asked for.
type PathTest struct {
	PublicPath
	holds func(Target) bool
}

// Example returns a text that passes the test.
func (t PathTest) Example() string {
	if t.Match != model.Regexp {
		return t.Text
	}
	re, err := syntax.Parse(t.Text, syntax.Perl)
	if err != nil {
		return ""
	}
	return shortestMatch(re.Simplify())
}

func shortestMatch(re *syntax.Regexp) (text string) {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpCharClass:
		if len(re.Rune) > 0 {
			return string(max(re.Rune[0], min(re.Rune[1], 'a')))
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpAlternate, syntax.OpCapture, syntax.OpPlus:
		return shortestMatch(re.Sub[0])
	case syntax.OpConcat:
		for _, part := range re.Sub {
			text += shortestMatch(part)
		}
	}
	return text
}

// PathTests returns those on the way to what q asks about, whether they let a caller by or single it out.
func PathTests(q Question) []PathTest {
	if q.branchesOnPath() == nil {
		return nil
	}
	q.Paths, q.detached = nil, true
	tests, _ := answer(&q, false, func(l *logic) (tests []PathTest) {
		admitted, refused := l.newcomers()
		for _, i := range l.dependsOn(admitted, ofPath) {
			if a := l.atoms[i]; l.opens(i, true, admitted, refused) || l.opens(i, false, admitted, refused) {
				tests = append(tests, PathTest{a.path.simplified(), func(t Target) bool {
					text, _ := t.Text(a.subject)
					return a.path.written.covers(text)
				}})
			}
		}
		return tests
	})
	return tests
}

// OpenTarget returns the first of some targets for which nobody is refused, although somebody is for
// the path in q. Failing that it returns one for which that cannot be worked out, or "".
func OpenTarget(q Question, tests []PathTest, targets []Target) (found Target) {
	outcomes := func(t Target) []bool {
		all := make([]bool, len(tests))
		for i, test := range tests {
			all[i] = test.holds(t)
		}
		return all
	}
	// Targets that pass the same tests fare alike, so one of them will do.
	tried := [][]bool{outcomes(Target(q.Paths[0]))}
	targets = slices.DeleteFunc(slices.Clone(targets), func(t Target) bool {
		theirs := outcomes(t)
		known := slices.ContainsFunc(tried, func(old []bool) bool { return slices.Equal(old, theirs) })
		if !known {
			tried = append(tried, theirs)
		}
		return known
	})
	if len(targets) == 0 {
		return ""
	}
	usual := Judge(q)
	if usual.State == model.Open && !usual.Unreachable {
		return ""
	}
	for _, t := range targets {
		q.Paths = []string{string(t)}
		switch verdict := Judge(q); {
		case verdict.Unreachable:
		case verdict.IsBare():
			return t
		case verdict.State == model.Unresolved && usual.State == model.Guarded && found == "":
			found = t
		}
	}
	return found
}

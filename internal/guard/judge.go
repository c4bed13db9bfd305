package guard

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/bdd"
	"github.com/mcplint/mcplint/internal/flow"
)

// Judge answers a question, which has at least one arrival.
func Judge(q Question) Verdict {
	verdict := newLogic(&q, false).judge()
	if verdict.State != Open {
		return verdict
	}
	// That took each variable to keep the value that start-up gave it.
	switch wary := newLogic(&q, true).judge(); {
	case verdict.Unreachable:
		return wary
	case wary.State != Open && len(verdict.Lapses) == 0:
		verdict.State, verdict.Reason = Unresolved, "whether it is guarded depends on a variable that changes at run time"
	}
	return verdict
}

func (l *logic) judge() Verdict {
	member := l.member.arrives()
	anyone := l.forSome(member, ofCredential)
	nobody := l.forSome(l.nobody.arrives(), ofCredential)
	strangers := l.Or(nobody, l.forSome(l.forger.arrives(), ofCredential))
	refused := l.Without(anyone, strangers)

	v := Verdict{State: Guarded, Verifies: refused != bdd.False, Unreachable: anyone == bdd.False}
	v.ChecksOrigin = len(l.dependsOn(member, ofOrigin)) > 0
	v.Lapses = l.fallThroughs()
	if !v.Verifies {
		refused = l.Without(anyone, nobody)
		if len(v.Lapses) == 0 {
			v.Lapses = l.ignoredFailures()
		}
	}
	if refused == bdd.False {
		v.State = Open
		if len(v.Lapses) == 0 && l.challengesNobody() {
			v.State, v.Reason = Unresolved, "it answers 401 on grounds that could not be worked out"
		}
	} else {
		v.Guards = l.guards(member)
		v.Lapses = append(v.Lapses, l.switches(anyone, refused)...)
		v.Lapses = append(v.Lapses, l.emptyKeys(anyone)...)
		if len(v.Lapses) > 0 {
			v.State = Conditional
		} else if v.Reason = l.unknownBypass(nobody, l.Without(anyone, nobody)); v.Reason != "" {
			v.State = Unresolved
		}
	}
	if l.Full() {
		return Verdict{State: Unresolved, Reason: "the conditions on the way to it are too many to compare"}
	}
	return v
}

var literalSuffix = regexp.MustCompile(`(\.func\d+|\.\d+|\$\w+)+$`)

// Name names the middleware that a point lies in.
func Name(site flow.Site) Guard {
	frame := site.Inside(func(f *flow.Frame) bool { return handles(f) && !f.Func.Wrapper })
	if stack := site.Stack(); frame == nil && len(stack) > 0 {
		frame = stack[0]
	}
	if frame == nil {
		return Guard{}
	}
	return Guard{Name: literalSuffix.ReplaceAllString(frame.Func.Name, ""), Pos: frame.Func.Position()}
}

func (l *logic) guards(member bdd.Formula) []Guard {
	var guards []Guard
	for _, i := range l.dependsOn(member, ofCredential) {
		a := l.atoms[i]
		var guard Guard
		if name, ok := strings.CutPrefix(a.subject.Text, LibraryTest); ok {
			guard.Name = name
		} else if a.step != nil {
			guard = Name(siteOf(a.step))
		}
		if guard.Name != "" && !slices.Contains(guards, guard) {
			guards = append(guards, guard)
		}
	}
	return guards
}

// challengesNobody reports whether a caller with no credential can be answered with 401.
func (l *logic) challengesNobody() bool {
	return slices.ContainsFunc(l.Refusals, func(r Refusal) bool {
		return r.Status == http.StatusUnauthorized && l.nobody.holds(r.Cond) != bdd.False
	})
}

// unknownBypass describes a test that is not understood and that lets a caller with no credential in.
func (l *logic) unknownBypass(admitted, refused bdd.Formula) string {
	for _, i := range l.Support(admitted) {
		a := l.atoms[i]
		if a.class != ofUnknown && a.class != ofOddPath || !l.opens(i, true, admitted, refused) && !l.opens(i, false, admitted, refused) {
			continue
		}
		if a.class == ofOddPath {
			return "its guard is skipped for paths that could not be worked out"
		}
		return "its guard is skipped depending on " + a.subject.Describe(0)
	}
	return ""
}

package guard

import (
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Test is a decision that a request's run makes.
type Test struct {
	Site flow.Site
	// Subject is what is tested, and Other what it is compared with, if that is not zero.
	Subject, Other *flow.Value
	// Compares says that it holds if the two are equal.
	Compares bool
}

// A Check is something that a library is asked to do, as far as all of its conditions hold.
type Check struct {
	When       []*flow.Cond
	Set, Unset []*flow.Value // that have to be other than zero, and zero
}

// An Evasion tells with which settings a request gets by without some check.
type Evasion struct {
	Cause // empty if no setting brings the check about
	// OptOut says that somebody has to change the setting, which holds no text, for this.
	OptOut bool
}

// Deciding returns the tests that decide whether a request gets from via to an arrival, and whether they could be worked out.
func Deciding(q Question, via *flow.Cond) ([]Test, bool) {
	return answer(&q, false, func(l *logic) []Test {
		var tests []Test
		for _, test := range l.testsOf(l.passing(via)) {
			tests = append(tests, test.Test)
		}
		return tests
	})
}

// Evade tells whether a request can get from via to an arrival with none of the
// checks made, and with no test that counts having a say. It returns nil if it
// cannot, or if that could not be worked out.
func Evade(q Question, via *flow.Cond, checks []Check, counts func(Test) bool) *Evasion {
	evasion, _ := answer(&q, false, func(l *logic) *Evasion {
		passes, checked := l.passing(via), bdd.False
		for _, test := range l.testsOf(passes) {
			if counts(test.Test) {
				yes, no := l.Given(passes, map[int]bool{test.atom: true}), l.Given(passes, map[int]bool{test.atom: false})
				checked = l.Or(checked, l.forSomeRequest(l.If(yes, l.Not(no), no)))
			}
		}
		for _, check := range checks {
			checked = l.Or(checked, l.forSomeRequest(l.And(passes, l.made(check))))
		}
		return l.evasion(l.Without(l.forSomeRequest(passes), checked), checked)
	})
	return evasion
}

func (l *logic) passing(via *flow.Cond) bdd.Formula {
	return l.And(l.member.arrives(), l.member.holds(via))
}

func (l *logic) made(check Check) bdd.Formula {
	f := bdd.True
	l.member.step = new(flow.Cond) // the library does the testing, at no branch of own code
	for _, cond := range check.When {
		f = l.And(f, l.member.holds(cond))
	}
	for _, v := range check.Set {
		f = l.And(f, l.member.truth(v))
	}
	for _, v := range check.Unset {
		f = l.And(f, l.member.zero(v))
	}
	return f
}

type numberedTest struct {
	Test
	atom int
}

func (l *logic) testsOf(f bdd.Formula) []numberedTest {
	keys := make(map[bdd.Formula]atomKey, len(l.byKey))
	for key, variable := range l.byKey {
		keys[variable] = key
	}
	var tests []numberedTest
	for _, i := range l.Support(f) {
		a, key := l.atoms[i], keys[l.Var(i)]
		if a.subject == nil || a.class == ofSetting || a.class == ofSetup {
			continue
		}
		test := Test{Subject: a.subject, Other: key.other}
		test.Compares = key.test == "matches" || strings.HasPrefix(key.test, "==")
		if a.step != nil {
			test.Site = a.step.Site()
		}
		tests = append(tests, numberedTest{test, i})
	}
	return tests
}

// evasion picks the setting that explains why a check is not made.
func (l *logic) evasion(unchecked, checked bdd.Formula) *Evasion {
	if unchecked == bdd.False {
		return nil
	}
	var unset, optOut *Evasion
	leftAlone := map[int]bool{}
	for _, i := range l.dependsOn(unchecked, ofSetting) {
		for _, value := range []bool{true, false} {
			if !l.opens(i, value, unchecked, checked) {
				continue
			}
			a, found := l.atoms[i], &Evasion{Cause: l.lapse(model.Unset, i, value).Cause}
			if empty := value && a.constant == nil && !hasKind(a.subject, summary.Bool); empty || value == a.byDefault() {
				unset = found // the last to be tested is the nearest to the check
			} else {
				found.OptOut, optOut, leftAlone[i] = true, found, !value
			}
		}
	}
	switch {
	case optOut != nil && l.Given(unchecked, leftAlone) == bdd.False:
		return optOut
	case unset != nil:
		return unset
	}
	return &Evasion{}
}

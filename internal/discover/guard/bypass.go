package guard

import (
	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// bypasses returns the ways past a guard that neither a setting nor the caller's
// word opens. If there are none, doubt names a test that may be one.
func (l *logic) bypasses(admitted, refused bdd.Formula) (lapses []Lapse, doubt string) {
	given := map[int]bool{}
	for _, i := range l.Support(admitted) {
		if a := l.atoms[i]; l.isAwaited(a) {
			given[i] = false // the choice holds, so it is not zero
		} else if l.isNeverStored(a) {
			given[i] = true
		} else if outcome, ok := l.forRemoteCall(a); ok && a.subject.Has(flow.FromRequest) && !isCredential(a.subject) {
			given[i] = outcome
		}
	}
	admitted, refused = l.Given(admitted, given), l.Given(refused, given)

	mishaps := map[int]Lapse{}
	for _, i := range l.Support(admitted) {
		for _, value := range []bool{true, false} {
			a := l.atoms[i]
			if a.isExplained() || !l.opens(i, value, admitted, refused) {
				continue
			}
			if lapse, ok := l.mishap(a, value); ok {
				mishaps[i] = lapse
			}
			if doubt == "" {
				doubt = a.doubt()
			}
		}
	}
	// A finding may rest on no test that was not understood.
	isUnread := func(i int) bool {
		_, understood := mishaps[i]
		return !understood && l.atoms[i].class != ofSetting && l.atoms[i].class != ofSetup
	}
	atRisk := l.Exists(refused, isUnread)
	mayMiss := l.Exists(l.Not(admitted), func(i int) bool { return isUnread(i) && isOwnChoice(l.atoms[i].subject) })
	sure := l.Without(l.Exists(l.Not(mayMiss), isUnread), atRisk)
	for _, i := range l.Support(sure) {
		if lapse, ok := mishaps[i]; ok && l.skipsByDefault(i, sure, atRisk) {
			return []Lapse{lapse}, ""
		}
	}
	return nil, doubt
}

// isNeverStored reports whether an atom asks if a context lacks a value that only own code can put there, and none has.
func (l *logic) isNeverStored(a *atom) bool {
	call := a.subject.From()
	if call == nil || call.ID != "context.Context.Value" || a.other != nil || a.equals != "" {
		return false
	}
	key := call.Arg(0)
	return key.Kind == flow.Box && l.Declaration(key.Type.Deref()) != nil
}

// isExplained reports whether a way past that rests on an atom is judged as a switch, a skip or a public path.
func (a *atom) isExplained() bool {
	switch a.class {
	case ofUnknown, ofOddPath:
		return false
	case ofRequest:
		fromRequest := a.subject.Has(flow.FromRequest) || a.other != nil && a.other.Has(flow.FromRequest)
		return a.written != "" || fromRequest && !isCredential(a.subject)
	}
	return true
}

// doubt says that a guard is skipped depending on an atom.
func (a *atom) doubt() string {
	switch {
	case a.class == ofOddPath:
		return "its guard is skipped for paths that could not be worked out"
	case isChoice(a.subject, flow.ByOtherCall):
		return "its guard is skipped depending on a variable that other requests change"
	case isChoice(a.subject, flow.Panicked):
		return "its guard may be skipped after a panic"
	case isChoice(a.subject, flow.Selected):
		return "its guard is skipped depending on the case that a select takes"
	case isOwnChoice(a.subject):
		return "its guard is skipped on a condition that could not be worked out"
	}
	return "its guard is skipped depending on " + a.subject.Describe(0)
}

// mishap describes what has gone wrong if an atom has a value, where that is known.
func (l *logic) mishap(a *atom, value bool) (Lapse, bool) {
	cause := Cause{Site: a.site()}
	call := a.subject.From()
	switch {
	case a.sortsFailure:
		return Lapse{Kind: model.CarriesOn, Cause: cause}, true
	case call != nil && isError(a.subject) && a.other == nil && call.Time > l.StartedAt && !value:
		cause.Setting, cause.When = call.Short(), "fails"
		if call.ID == "context.Context.Err" {
			cause.Setting, cause.When = "", "time runs out"
		}
	case call != nil && isError(a.subject) && value && call.Frame != nil && call.Frame.How == flow.Deferred:
		cause.Site, cause.Setting, cause.When = call.Site, call.Short(), "succeeds, as that overwrites the error"
	case isChoice(a.subject, flow.Selected) && l.setsTimer(cause.Site.Frame):
		cause.When = "time runs out"
	case isChoice(a.subject, flow.Panicked) && !value:
		cause.When = "its check panics and recovers"
	case isChoice(a.subject, flow.ByOtherCall) && !value:
		cause.When = "another request has changed a variable that it reads"
	case l.spawnedUnder(a) != nil && value && !l.mayWait(l.spawnedUnder(a)):
		cause.Site, cause.When = l.spawnedUnder(a).Site, "its check, which runs in a goroutine, has not finished"
	default:
		return Lapse{}, false
	}
	return Lapse{Kind: model.Mishap, Cause: cause}, true
}

func isChoice(v *flow.Value, name string) bool { return v.Kind == flow.Unknown && v.Text == name }

// site returns the branch in which an atom was first met, if own code has one.
func (a *atom) site() flow.Site {
	if a.step == nil {
		return flow.Site{}
	}
	return a.step.Site()
}

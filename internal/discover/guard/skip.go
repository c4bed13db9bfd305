package guard

import (
	"regexp"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// skips returns the ways in which a caller can get round a guard by what it
// writes in its request. If there are none, doubt names a test that may be one.
func (l *logic) skips(admitted, refused bdd.Formula) (lapses []Lapse, doubt string) {
	tests := slices.DeleteFunc(l.testsOf(admitted), func(t numberedTest) bool {
		a := l.atoms[t.atom]
		fromRequest := t.Subject.Has(flow.FromRequest) || t.Other != nil && t.Other.Has(flow.FromRequest)
		return a.written == "" && (a.class != ofRequest && a.class != ofOrigin || isCredential(t.Subject) || !fromRequest)
	})
	// The caller in question is elsewhere, and calls a tool.
	given, chosen := map[int]bool{}, map[int]string{}
	for _, t := range tests {
		if a := l.atoms[t.atom]; a.written != "" {
			chosen[t.atom] = a.written
		} else if outcome, ok := l.forRemoteCall(a); ok {
			given[t.atom] = outcome
		} else if part := l.partWritten(t.Subject, 0); part != "" && (t.Other == nil || l.partWritten(t.Other, 0) != "") {
			chosen[t.atom] = part
		}
	}
	admitted, refused = l.Given(admitted, given), l.Given(refused, given)
	beyondCaller := func(i int) bool {
		return chosen[i] == "" && l.atoms[i].class != ofSetting && l.atoms[i].class != ofSetup
	}
	atRisk := l.Exists(refused, beyondCaller)
	sure := l.Without(l.Exists(admitted, beyondCaller), atRisk)
	for _, t := range tests {
		switch part := chosen[t.atom]; {
		case l.flips(t.atom, admitted, refused) == bdd.False:
		case part != "" && l.skipsByDefault(t.atom, sure, atRisk):
			return []Lapse{{Kind: model.Skippable, Cause: Cause{Site: t.Site, Setting: part, When: "says so"}}}, ""
		case doubt == "" || part == "":
			doubt = "its guard is skipped depending on " + t.Subject.Describe(0) + ", which a caller may control"
		}
	}
	return nil, doubt
}

// flips returns where one atom alone makes the difference between admission and refusal.
func (l *logic) flips(i int, admitted, refused bdd.Formula) bdd.Formula {
	yes, no := map[int]bool{i: true}, map[int]bool{i: false}
	return l.Or(l.And(l.Given(admitted, yes), l.Given(refused, no)), l.And(l.Given(admitted, no), l.Given(refused, yes)))
}

// skipsByDefault reports whether an atom opens the guard, other than after a setting such as -trust-proxy is changed.
func (l *logic) skipsByDefault(i int, admitted, refused bdd.Formula) bool {
	open := l.flips(i, admitted, refused)
	return open != bdd.False && !slices.ContainsFunc(l.dependsOn(open, ofSetting), func(setting int) bool {
		usual := map[int]bool{setting: l.atoms[setting].byDefault()}
		return l.Given(open, usual) == bdd.False && l.Given(refused, usual) != bdd.False
	})
}

var (
	harmlessMethod = regexp.MustCompile(`^(initialize|ping|server/discover|(tools|prompts|resources|resources/templates)/list|notifications/.*)$`)
	loopbackHost   = regexp.MustCompile(`^(127\.[\d.]*|\[?::1\]?|localhost):?$`)
)

// forRemoteCall tells how a test of the peer's address or of the MCP method comes out for a call of a tool from another machine.
func (l *logic) forRemoteCall(a *atom) (outcome, known bool) {
	// An atom with no text to equal holds if its subject is false.
	subject, text, whenNot := a.subject, a.equals, false
	if call := subject.From(); text == "" && call != nil {
		switch whenNot = true; {
		case call.Name == "IsLoopback":
			return whenNot, l.isPeer(call.Receiver())
		case call.ID == "strings.HasPrefix":
			subject, text = call.Arg(0), call.Arg(1).Text
		}
	}
	switch {
	case loopbackHost.MatchString(text):
		return whenNot, l.isPeer(subject)
	case subject.Kind == flow.Result && l.partWritten(subject, 0) != "":
		return false, false // a header need not name the method that the body has
	case text == "tools/call":
		return !whenNot, true
	}
	return whenNot, harmlessMethod.MatchString(text)
}

// isPeer reports whether v is made from the connection's own address, and from no other part of the request.
func (l *logic) isPeer(v *flow.Value) bool {
	peer, other := false, false
	l.end.Walk(v, func(v *flow.Value) bool {
		if v.Kind == flow.Field && v.Text == "RemoteAddr" {
			peer = true
			return false
		}
		other = other || v.Has(flow.FromRequest) && v.Kind == flow.Unknown && len(v.Args) == 0
		return v.Has(flow.FromRequest)
	})
	return peer && !other
}

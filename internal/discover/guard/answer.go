package guard

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// A forger is taken to fail every test of a credential. This file is about
// guards that refuse such a caller, and still let in one who fails only some.

// partlyForged returns the first such way in. If one hinges on a test that is not understood, doubt names it.
func (l *logic) partlyForged(member, refused bdd.Formula) (lapses []Lapse, doubt string) {
	if l.member.handsOn(member) {
		return nil, ""
	}
	if lapses, doubt = l.unreadAnswers(member, refused); len(lapses) == 0 {
		lapses = slices.Concat(l.ignoredSecrets(member), l.rememberedForgeries(member))
	}
	for i := range lapses {
		lapses[i].InPart = true
	}
	return lapses, doubt
}

// whatever returns where f holds for every outcome of the matching atoms.
func (l *logic) whatever(f bdd.Formula, match func(int) bool) bdd.Formula {
	return l.Not(l.Exists(l.Not(f), match))
}

// isAnswer reports whether an atom can tell a genuine credential from another.
func (l *logic) isAnswer(i int) bool {
	a := l.atoms[i]
	return a.class == ofCredential && !onlyArrives(a.subject) && (a.matches || !a.isAboutShape())
}

// ignoredSecrets returns where a guard finds a record by one part of a credential, and its comparison of the rest has no say.
func (l *logic) ignoredSecrets(member bdd.Formula) []Lapse {
	heeded := l.Support(member)
	for _, run := range l.Runs {
		for _, test := range run.Tests {
			if !l.precedes(test) || !isCredential(test.Test) {
				continue
			}
			isIgnored := func(i int) bool { return l.atoms[i].checksStoredSecret(test.Test) && !slices.Contains(heeded, i) }
			if slices.ContainsFunc(l.Support(l.member.takes(test)), isIgnored) && l.Meet(member, l.member.holds(test.Parent)) {
				return []Lapse{{Kind: model.CarriesOn, Cause: Cause{Site: test.Site()}}}
			}
		}
	}
	return nil
}

// checksStoredSecret reports whether an atom of a test compares a credential, as secrets are compared, with what was fetched for it.
func (a *atom) checksStoredSecret(test *flow.Value) bool {
	isFetched := func(v *flow.Value) bool { return v != nil && v.Has(flow.FromLibrary) && isCredential(v) }
	if call := a.subject.From(); call != nil && call.Name == "CompareHashAndPassword" {
		return isFetched(call.Arg(0))
	}
	return a.matches && isFetched(a.subject) != isFetched(a.other) && (isComparison(test) || slices.ContainsFunc(test.Args, isComparison))
}

// rememberedForgeries returns where a credential that has failed is put in a table, and being in that is enough to get in.
func (l *logic) rememberedForgeries(member bdd.Formula) []Lapse {
	for _, run := range l.Runs {
		for _, store := range run.Stores {
			table := store.Object.Parent
			if !remembersCredential(store) {
				continue
			}
			needsMore := func(i int) bool { return l.isAnswer(i) && !l.isFoundIn(table, l.atoms[i]) && !l.atoms[i].isAboutTime() }
			suffices := l.whatever(member, needsMore)
			asksTable := slices.ContainsFunc(l.Support(suffices), l.isAnswer)
			if asksTable && l.Meet(l.forSome(suffices, ofCredential), l.forSome(l.forger.holds(store.Cond), ofCredential)) {
				return []Lapse{{Kind: model.Mishap, Cause: Cause{Site: store.Site, When: "the caller tries again, since a credential that has failed is remembered too"}}}
			}
		}
	}
	return nil
}

// remembersCredential reports whether a store puts one in a table, with nothing to say how it has fared.
func remembersCredential(store *flow.Store) bool {
	return store.Object.Key != nil && isCredential(store.Object.Key) && !mayHoldVerdict(store.Value)
}

// mayHoldVerdict reports whether what is remembered of a credential can say that it has failed, or is its removal.
func mayHoldVerdict(v *flow.Value) bool {
	switch v = v.Unbox(); v.Kind {
	case flow.Bool:
		return v.Int == 0
	case flow.Result:
		return v.Call.Pkg != "time"
	}
	return v.Kind != flow.Zero || v.Type == nil || !v.Type.Is("struct{}")
}

func (a *atom) isAboutTime() bool { return a.subject.From() != nil && a.subject.From().Pkg == "time" }

// isFoundIn reports whether an atom is only about what a map or a sync.Map holds.
func (l *logic) isFoundIn(table *flow.Object, a *atom) bool {
	return l.end.Find(a.subject, func(v *flow.Value) bool {
		switch v.Kind {
		case flow.HasKey, flow.Element:
			return v.Args[0].Obj == table
		case flow.Result:
			return v.Call.Pkg == "sync" && v.Call.Receiver().Obj == table
		}
		return false
	}) != nil
}

// unreadAnswers returns where a guard asks about a credential, and can let a request on whatever the answer:
// because one has come at all, or because none has. If that hinges on a test that is not understood, doubt names it.
func (l *logic) unreadAnswers(member, refused bdd.Formula) (lapses []Lapse, doubt string) {
	unanswered := l.And(refused, l.whatever(member, l.isAnswer))
	if unanswered == bdd.False {
		return nil, ""
	}
	isUnread := func(i int) bool { return l.atoms[i].class == ofRequest && isOwnChoice(l.atoms[i].subject) }
	if l.whatever(unanswered, isUnread) == bdd.False {
		return nil, "its guard may let a request on without an answer about its credential"
	}
	var asked *atom
	for _, i := range l.Support(unanswered) {
		a := l.atoms[i]
		if a.class == ofCredential && onlyArrives(a.subject) {
			asked = cmp.Or(asked, a)
		}
		for _, value := range []bool{true, false} {
			if lapse, ok := l.mishap(a, value); ok && l.opens(i, value, unanswered, l.Not(unanswered)) {
				return []Lapse{lapse}, ""
			}
		}
	}
	if asked == nil {
		return nil, ""
	}
	return []Lapse{{Kind: model.AnyToken, Cause: Cause{Site: asked.subject.Call.Site}}}, ""
}

// carriers matches the functions whose error says nothing of what was asked.
var carriers = regexp.MustCompile(`^(net/http\.(NewRequest|Get|Post|Client\.)|io\.ReadAll|database/sql\.(\w+\.Query(Context)?$|Rows\.(Err|Close)))`)

// changesRows matches the statements that succeed whether or not they find a row.
var changesRows = regexp.MustCompile(`(?i)^\s*(UPDATE|DELETE)\s`)

// onlyArrives reports whether a test of v comes out the same for an answer that accepts a credential and one that does not.
func onlyArrives(v *flow.Value) bool {
	call := v.From()
	switch {
	case call == nil:
		return false
	case !isError(v):
		return strings.Contains(call.Pkg, "golang-jwt") && strings.HasPrefix(call.Name, "Parse") && v.Int == 0 // it returns a token that is not valid too
	case call.Pkg == "encoding/json":
		return call.Args[0].Has(flow.FromLibrary) && call.Find(call.Args[0], func(v *flow.Value) bool { return v.Type.Is("net/http.Response") }) != nil
	}
	isChange := func(arg *flow.Value) bool { return changesRows.MatchString(arg.Text) }
	return carriers.MatchString(call.ID) || strings.HasPrefix(call.Name, "Exec") && slices.ContainsFunc(call.Args, isChange)
}

// isParsedToken reports whether v is part of a token that golang-jwt has parsed.
func isParsedToken(v *flow.Value) bool {
	root := rootOf(v)
	call := root.From()
	return call != nil && root.Int <= 0 && strings.Contains(call.Pkg, "golang-jwt") && (call.Name == "Parse" || call.Name == "ParseWithClaims")
}

// isForgeable reports whether v is a part of such a token that is filled in even if the signature is wrong.
func isForgeable(v *flow.Value) bool {
	for part, root := v, rootOf(v); part != root; part = part.Args[0] {
		if part.Kind == flow.Field && part.Text == "Valid" || part.Kind == flow.Operation {
			return false
		}
	}
	return isParsedToken(v)
}

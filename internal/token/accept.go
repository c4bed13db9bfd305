package token

import (
	"slices"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
	"github.com/mcplint/mcplint/internal/surface"
)

// Accepts reports whether the program itself verifies a credential, with settings
// that allow when to hold. If it does not, the credential is meant for someone else.
func (s *Scene) Accepts(credential surface.Credential, when *flow.Cond) bool {
	for _, e := range s.Endpoints {
		scenes := s.Before(e)
		if e.InTools {
			scenes = append(scenes, s)
		}
		if slices.ContainsFunc(scenes, func(before *Scene) bool { return before.verifies(credential, when) }) {
			return true
		}
	}
	return false
}

func (s *Scene) verifies(credential surface.Credential, when *flow.Cond) bool {
	// A tool that reads a header gets a value of its own for what the guard has read.
	isSame := func(v *flow.Value) bool {
		other, ok := s.credentials[v]
		return ok && other.Kind == credential.Kind && (other.Kind == surface.Authorization || other.Name == credential.Name)
	}
	judges := func(v *flow.Value) bool { return s.End().Find(v, isSame) != nil }
	for _, use := range s.Uses() {
		if len(use.Proof) > 0 && !flow.Excludes(use.Cond, when) && (credential.Kind == surface.Authorization || slices.ContainsFunc(use.Args, judges)) {
			return true
		}
	}
	if slices.ContainsFunc(s.Deliveries(), func(d *Delivery) bool { return isSame(d.Credential.Value.Nth(0)) && !flow.Excludes(d.Cond, when) && s.consults(d) }) {
		return true
	}
	if !s.Endpoints[0].Guard.Verifies || s.Request == nil && s.Tool == nil {
		return false
	}
	tests, _ := guard.Deciding(s.Question(), s.Run.Cond)
	return slices.ContainsFunc(tests, func(test guard.Test) bool {
		if test.Site.Cond != nil && flow.Excludes(test.Site.Cond, when) {
			return false
		}
		isLibrarys := test.Subject.Kind == flow.Unknown && test.Subject.Type == nil && credential.Kind == surface.Authorization
		return s.verifiesOtherwise(test) && (isLibrarys || judges(test.Subject))
	})
}

// ComparesWithSecret reports whether the scene's guard compares the token with a secret that the program holds.
func (s *Scene) ComparesWithSecret() bool {
	tests, _ := guard.Deciding(s.Question(), s.Run.Cond)
	return slices.ContainsFunc(tests, func(test guard.Test) bool {
		return test.Compares && test.Other != nil && test.Subject.Has(flow.FromCredential) && !test.Subject.Has(flow.FromLibrary) && !test.Other.Has(flow.FromCredential)
	})
}

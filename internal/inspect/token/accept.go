package token

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/eval/flow"
)

// accepts reports whether the program itself verifies a credential, with settings
// that allow when to hold. If it does not, the credential is meant for someone else.
func (s *Scene) accepts(credential routing.Credential, when *flow.Cond) bool {
	for _, e := range s.Endpoints {
		scenes := s.Before(e)
		if e.InTools {
			scenes = append(scenes, s)
		}
		for _, before := range scenes {
			if slices.ContainsFunc(before.verifications(sourceOf(credential)), func(c *flow.Cond) bool { return !flow.Excludes(c, when) }) {
				return true
			}
		}
	}
	return false
}

// A source is where a credential is read from. A tool that reads a header gets a value of its own for what the guard has read.
type source struct {
	kind routing.CredentialKind
	name string
}

func sourceOf(c routing.Credential) source {
	if c.Kind == routing.Authorization {
		return source{kind: c.Kind}
	}
	return source{c.Kind, c.Name}
}

// verifications returns the conditions under which the scene verifies the credential from a source.
func (s *Scene) verifications(from source) []*flow.Cond {
	conds, known := s.verified[from]
	if known {
		return conds
	}
	isBearer := from.kind == routing.Authorization
	judges := func(v *flow.Value) bool {
		return s.end().Find(v, func(v *flow.Value) bool { c, ok := s.credentials[v]; return ok && sourceOf(c) == from }) != nil
	}
	for _, use := range s.Uses() {
		if len(use.Proof) > 0 && (isBearer || slices.ContainsFunc(use.Args, judges)) {
			conds = append(conds, use.Cond)
		}
	}
	for _, d := range s.delivered() {
		// A service that is only asked what a token may do has not verified it.
		if sourceOf(d.Credential) == from && !s.Endpoints[0].Guard.TakesForgers() && s.consults(d) {
			conds = append(conds, d.Cond)
		}
	}
	if s.Endpoints[0].Guard.Verifies && (s.Request != nil || s.Tool != nil) {
		tests, _ := s.deciding(s.Run.Cond)
		for _, test := range tests {
			isLibrarys := isBearer && test.Subject.Kind == flow.Unknown && test.Subject.Type == nil
			if s.verifiesOtherwise(test) && (isLibrarys || judges(test.Subject)) {
				conds = append(conds, cmp.Or(test.Site.Cond, s.Run.Cond).Parent)
			}
		}
	}
	if s.verified == nil {
		s.verified = map[source][]*flow.Cond{}
	}
	s.verified[from] = conds
	return conds
}

// ComparesWithSecret reports whether the scene's guard compares the token with a secret that the program holds.
func (s *Scene) ComparesWithSecret() bool {
	tests, _ := s.deciding(s.Run.Cond)
	return slices.ContainsFunc(tests, func(test guard.Test) bool {
		return test.Compares && test.Other != nil && test.Subject.Has(flow.FromCredential) && !test.Subject.Has(flow.FromLibrary) && !test.Other.Has(flow.FromCredential)
	})
}

package token

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/model"
)

// flaws returns the first thing that is wrong with each token that the scene trusts.
func (s *Scene) flaws() (flaws []model.TokenFlaw) {
	for i, use := range s.Uses() {
		// JWT code by hand decodes the header too; the claims come last.
		again := slices.ContainsFunc(s.Uses()[i+1:], func(next *Use) bool { return next.Pkg == "encoding/json" && next.ID == use.ID })
		if again || !s.isTrusted(use) {
			continue
		}
		if flaw := s.flawOf(use); flaw != nil {
			flaw.How, flaw.Verified, flaw.Adapted = use.What, use.Pos(), s.isAdapted()
			flaws = append(flaws, *flaw)
		}
	}
	return flaws
}

// isTrusted reports whether anything rests on a use, as nothing does on claims that are only logged.
func (s *Scene) isTrusted(use *Use) bool {
	isStored := func(store guard.Store) bool { return s.derives(store.Value, use.Call) }
	return s.decides(use.Call) || s.Request != nil && slices.ContainsFunc(s.Request.Stores, isStored) || s.isAdapted() && len(use.Proof) == 0
}

func (s *Scene) flawOf(use *Use) *model.TokenFlaw {
	evaded := func(kind model.FlawKind, by *guard.Evasion) *model.TokenFlaw {
		return &model.TokenFlaw{Site: surface.Plain(use.Site), Kind: kind, Call: use.Short(), Cause: by.Record(), OptOut: by.OptOut}
	}
	if evasion := s.unverified(use); evasion != nil {
		return evaded(model.Unverified, evasion)
	} else if len(use.Proof) == 0 {
		return nil
	} else if s.isAdapted() && s.handsAudienceOn() {
		return s.earlyWork(use)
	}
	switch evasion := s.unchecked(use); {
	case evasion == nil:
		if check := s.optionalCheck(use); check != nil && !s.isOwnToken(use) {
			return &model.TokenFlaw{Site: surface.Plain(check.Site()), Kind: model.OptionalAudience, Call: "the comparison"}
		}
		return s.earlyWork(use)
	case s.isOwnToken(use) && len(use.Audience) == 0 && use.Off == "":
		return nil
	case use.Off != "" && !evasion.OptOut && evasion.Setting == "":
		return &model.TokenFlaw{Site: surface.Plain(use.OffAt.Site), Kind: model.AudienceOff, Call: use.Off}
	default:
		return evaded(model.NoAudience, evasion)
	}
}

package authchallenge

import (
	"net/http"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// checkProxy judges a program in which no route to an SDK's handler takes OAuth tokens, as one that guards
// another process's server. If it serves metadata and never spells the parameter, no challenge can point there.
func checkProxy(program *model.Program, tally *rule.Tally) {
	var serves bool
	var guards []*summary.Func
	for _, p := range program.Packages {
		if program.Layer.Owns(p.Path) {
			continue
		}
		for _, fn := range p.Funcs {
			if spells(fn, func(text string) bool {
				return text == model.MetadataParameter || strings.Contains(text, model.MetadataParameter+"=")
			}) {
				return
			}
			serves = serves || spells(fn, func(text string) bool { return strings.HasPrefix(text, model.MetadataPath) })
			if spells(fn, func(text string) bool {
				return strings.HasPrefix(text, "Bearer realm") || strings.HasPrefix(text, "Bearer error")
			}) &&
				slices.ContainsFunc(fn.Consts, func(c summary.Const) bool { return c.Int == http.StatusUnauthorized }) {
				guards = append(guards, fn)
			}
		}
	}
	for _, fn := range guards {
		i := slices.IndexFunc(fn.Consts, func(c summary.Const) bool { return strings.EqualFold(c.Text, model.ChallengeHeader) })
		if !serves || i < 0 || guardsEndpoint(program, fn) || fn.Consts[i].Pos.Line == 0 {
			continue
		}
		tally.Add(noMetadataURL, nil, fn.Package().Position(fn.Consts[i].Pos), fn.Name, func(string) finding.Finding {
			return finding.Finding{
				Message: "the program serves protected-resource metadata, but its Bearer challenge does not name " + model.MetadataParameter + cannotSignIn, Help: setHeader,
			}
		})
	}
}

func spells(fn *summary.Func, match func(string) bool) bool {
	return slices.ContainsFunc(fn.Consts, func(c summary.Const) bool { return match(c.Text) })
}

// guardsEndpoint reports whether fn is on a route that has been followed, and found to take a static key.
func guardsEndpoint(program *model.Program, fn *summary.Func) bool {
	return slices.ContainsFunc(program.Endpoints, func(e *model.Endpoint) bool { return slices.Contains(e.Responders, fn) })
}

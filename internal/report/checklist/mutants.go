package checklist

import (
	"fmt"
	"strings"

	"github.com/mcplint/mcplint/internal/live/mutate"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

func examineMutants(in *Input, v *Verdict) {
	if in.Mutants == nil {
		v.doubt("the mutants were not run; add -mutate")
		return
	}
	caught := 0
	for _, m := range in.Mutants.Mutants {
		switch {
		case !in.Holds(m.Pos.File):
		case m.Status == mutate.Caught, m.Twin != nil:
			caught++
		case m.Status == mutate.Survived:
			v.Findings = append(v.Findings, finding.Finding{
				Rule: "mutate", Check: string(m.Status), Pos: m.Pos,
				Message: fmt.Sprintf("no test fails without the check %q, which guards %s", m.Check, strings.Join(m.Tools, ", ")),
			})
		case m.Status == mutate.Redundant:
			v.doubt("a comment in %s declares a check redundant, but no test fails when it is removed together with another", m.Function)
		default:
			v.doubt("the mutant of %q in %s is %s", m.Check, m.Function, m.Status)
		}
	}
	switch {
	case in.Narrowed:
		v.doubt("only the checks in the named packages were tried")
	case len(in.Mutants.Unresolved) > 0:
		v.doubt("%s", listed("a handler could not be followed:", in.Mutants.Unresolved, ""))
	case caught == 0 && len(v.Findings)+len(v.Doubts) == 0:
		v.doubt("no access check was found")
	}
	v.Evidence = "a test fails without each of " + finding.Count(caught, "access check")
	if len(in.Mutants.Unchecked) > 0 {
		v.Evidence += "; " + listed("none is reached by", in.Mutants.Unchecked, "")
	}
}

// Package checklist fills in the review checklist from the outcome of a run.
//
// An item passes only if all its checks ran, found nothing, and had a hold on all that they are about.
package checklist

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/live/mutate"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/report/unchecked"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/gap"
)

const unresolvedRule = "unresolved"

// Input is the outcome of a run for one module.
type Input struct {
	*project.Module
	Model *model.Program // merged
	Rules rule.Set
	// Holds reports whether a file is the module's.
	Holds func(file string) bool
	// Findings are those in the packages that were asked about, and Whole has all.
	Findings []finding.Finding
	Whole    *engine.Result
	Narrowed bool // some packages were not asked about
	Errors   []error
	Mutants  *mutate.Report // nil if they were not run
}

// Status is what the review says of an item.
type Status string

// The statuses.
const (
	Passed     Status = "passed"
	Failed     Status = "failed"
	NotChecked Status = "not checked"
)

// A Verdict is one item, filled in.
type Verdict struct {
	*Item
	Findings []finding.Finding
	// Doubts say why the lack of findings proves nothing.
	Doubts []string
	// Evidence is true only of an item that passed.
	Evidence string
}

// Status sums the verdict up.
func (v *Verdict) Status() Status {
	switch {
	case len(v.Findings) > 0:
		return Failed
	case len(v.Doubts) > 0:
		return NotChecked
	}
	return Passed
}

// A Review is the checklist of one module.
type Review struct {
	Verdicts []*Verdict
	// Others are the findings that belong to no item.
	Others []finding.Finding
	// Unresolved is all that the rule of that name can report, even where it is off or silenced.
	Unresolved []finding.Finding
}

// Fill fills in the checklist.
func Fill(in Input) *Review {
	review := new(Review)
	review.Unresolved, in.Errors = in.unresolved()
	for _, item := range Items {
		v := &Verdict{Item: item, Findings: in.matching(in.Findings, item.Rules)}
		in.doubtRun(v)
		in.doubtGaps(v)
		for _, check := range append([]string{gap.Unbuilt.Name}, item.needs...) {
			if n := len(in.matching(review.Unresolved, []string{unresolvedRule + "/" + check})); n > 0 {
				v.doubt("%s of %s/%s", finding.Count(n, "finding"), unresolvedRule, check)
			}
		}
		if len(in.Model.Tools) == 0 {
			v.doubt("no tool was found")
		} else {
			item.examine(&in, v)
		}
		review.Verdicts = append(review.Verdicts, v)
	}
	for _, f := range in.Findings {
		owns := func(item *Item) bool { return matches(f, item.Rules) }
		if in.Holds(f.Pos.File) && f.Rule != unresolvedRule && !slices.ContainsFunc(Items, owns) {
			review.Others = append(review.Others, f)
		}
	}
	return review
}

func matches(f finding.Finding, names []string) bool {
	return slices.Contains(names, f.Rule) || slices.Contains(names, f.ID())
}

func (in *Input) matching(findings []finding.Finding, names []string) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return !matches(f, names) || !in.Holds(f.Pos.File) })
}

// unresolved asks that rule again with all its checks on, since turning it off resolves nothing.
func (in *Input) unresolved() ([]finding.Finding, []error) {
	all := slices.Concat(in.Whole.Findings, in.Whole.Ignored, in.Whole.Excluded, in.Whole.Baselined)
	found, errs := in.matching(all, []string{unresolvedRule}), slices.Clone(in.Errors)
	r, _ := in.Rules.Lookup(unresolvedRule)
	if r == nil {
		return nil, append(errs, errors.New("this build has no rule "+unresolvedRule))
	}
	if len(in.offChecks(unresolvedRule)) == 0 {
		return found, errs
	}
	more, crashes := unchecked.Unresolved(r, r.Checks, in.Module, in.Model, in.Whole)
	for _, f := range more {
		found = append(found, f.Masked(in.Whole.Known()))
	}
	errs = append(errs, crashes...)
	slices.SortFunc(found, finding.Compare)
	return slices.CompactFunc(found, func(a, b finding.Finding) bool { return finding.Compare(a, b) == 0 }), errs
}

// offChecks returns those of the checks under a RULE or RULE/CHECK that did not run, or the name itself if none did.
func (in *Input) offChecks(name string) []string {
	r, checks := in.Rules.Lookup(name)
	var off []string
	for _, c := range checks {
		if !in.Settings.Enables(r.Name, c.Name, c.House) {
			off = append(off, r.Name+"/"+c.Name)
		}
	}
	if len(off) == len(checks) {
		return []string{name}
	}
	return off
}

// doubtRun notes what kept an item's rules from running, or their findings from showing.
func (in *Input) doubtRun(v *Verdict) {
	var off []string
	for _, name := range v.Rules {
		if in.needsRule(name) {
			off = append(off, in.offChecks(name)...)
		}
	}
	if len(off) == 0 && slices.Contains(v.needs, "test") {
		off = in.offChecks(unresolvedRule + "/test") // the one check that cannot be asked again
	}
	if len(off) > 0 {
		v.doubt("%s", listed("off in this run:", off, ""))
	}
	if slices.ContainsFunc(in.Errors, func(err error) bool { return in.spoils(err, v.Item) }) {
		v.doubt("the run had an error that bears on it")
	}
	for _, hidden := range []struct {
		n   int
		how string
	}{
		{len(in.matching(in.Whole.Findings, v.Rules)) - len(v.Findings), "outside the named packages"},
		{len(in.matching(in.Whole.Ignored, v.Rules)), "silenced by an ignore comment"},
		{len(in.matching(in.Whole.Excluded, v.Rules)), "in excluded files"},
		{len(in.matching(in.Whole.Baselined, v.Rules)), "in the baseline"},
	} {
		if hidden.n > 0 {
			v.doubt("%s %s", finding.Count(hidden.n, "finding"), hidden.how)
		}
	}
}

// doubtGaps notes the accepted gaps. Accepting one lets the run pass, but checks nothing.
func (in *Input) doubtGaps(v *Verdict) {
	for _, g := range in.Whole.Accepted {
		if g.Settings == in.Settings {
			v.doubt("the settings accept the gap %s", g.Name())
		}
	}
}

// spoils reports whether an error may have hidden a finding of the item. Only a crash in another's rule cannot.
func (in *Input) spoils(err error, item *Item) bool {
	crash, ok := errors.AsType[*engine.PanicError](err)
	if !ok {
		return true
	}
	crashed := func(name string) bool {
		name, _, _ = strings.Cut(name, "/")
		return strings.HasPrefix(crash.Doing, "rule "+name+" ")
	}
	return crashed(unresolvedRule) || slices.ContainsFunc(item.Rules, crashed) || !slices.ContainsFunc(in.Rules.Names(), crashed)
}

func (v *Verdict) doubt(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(v.Doubts, text) {
		v.Doubts = append(v.Doubts, text)
	}
}

// doubtTools notes the tools that the item's rules have no hold on.
func (v *Verdict) doubtTools(in *Input, because string, match func(*model.Tool) bool) {
	switch names := toolNames(in, match); len(names) {
	case 0:
	case 1:
		v.doubt("tool %s %s", names[0], because)
	default:
		v.doubt("tool %s (and %d more) %s", names[0], len(names)-1, because)
	}
}

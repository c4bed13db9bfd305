// Package mutate removes each access check in turn, and runs the tests to see that one of them fails.
//
// A mutant exists only in an overlay in a temporary folder, so the user's files are never touched.
package mutate

import (
	"cmp"
	"context"
	"os"
	"slices"
	"time"

	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// Config says what to mutate.
type Config struct {
	Listing *load.Listing
	Models  []*model.Program // the merged model of each module
	Tags    string
	// Timeout bounds one run of a package's tests. If it is zero, the limit follows from how long they take unchanged.
	Timeout time.Duration
	// Select picks the files whose checks are removed.
	Select func(file string) bool
	// Changed, if set, keeps to the checks for which it holds: those in such a line, or in a function with one.
	Changed func(file string, first, last int) bool
	// Progress, if set, is called before each mutant is tried.
	Progress func(done, total int, next *Mutant)
}

// Status is what became of a mutant.
type Status string

// The statuses.
const (
	Listed       Status = "listed"          // it has not been tried
	Caught       Status = "caught"          // a test that passes with the check fails without it
	Survived     Status = "survived"        // no test fails
	Redundant    Status = "redundant"       // a comment says that another check covers it
	NotCompiled  Status = "did-not-compile" // the mutant, that is
	TimedOut     Status = "timed-out"
	Killed       Status = "killed" // a signal ended the tests
	Failing      Status = "already-failing"
	NotRemovable Status = "not-removable"
)

// Inconclusive reports whether the status says nothing about the tests.
func (s Status) Inconclusive() bool {
	return !slices.Contains([]Status{Listed, Caught, Survived, Redundant}, s)
}

// A Mutant is the code without one access check.
type Mutant struct {
	Pos      summary.Position
	Check    string   // as written, on one line
	Function string   // that makes the check
	Tools    []string // that reach it, sorted
	Status   Status
	// Detail names the test that caught it, or says why none did.
	Detail string
	// Reason is that of the comment which marks it as redundant. Twin is the check together with which it was caught, or nil.
	Reason string
	Twin   *Mutant

	edit   *finding.Edit
	source string          // of the file, as the edit found it
	funcs  []*summary.Func // that make the check
}

// A Report holds the mutants in the order of the source.
type Report struct {
	Mutants []*Mutant
	// Unchecked lists the tools that reach no access check, and Unresolved those whose handler could not be followed.
	Unchecked, Unresolved []string
}

// Count returns the number of mutants whose status matches.
func (r *Report) Count(match func(Status) bool) int {
	n := 0
	for _, m := range r.Mutants {
		if match(m.Status) {
			n++
		}
	}
	return n
}

// Find lists the mutants, and runs nothing.
func Find(cfg Config) *Report {
	report := new(Report)
	type identity struct {
		pos   summary.Position
		check string
	}
	mutants, sources := map[identity]*Mutant{}, sources{new(srcedit.Files)}
	for _, module := range cfg.Models {
		for _, t := range module.Offers() {
			var checks []model.AccessCheck
			if t.Call != nil {
				checks = t.Call.AccessChecks
			}
			if slices.Contains(t.Unresolved(), "handler") && cfg.Select(t.Pos.File) {
				report.Unresolved = append(report.Unresolved, t.Pattern())
			} else if len(checks) == 0 && t.Kind == model.KindTool && cfg.Select(t.Pos.File) {
				report.Unchecked = append(report.Unchecked, t.Pattern())
			}
			for _, check := range checks {
				m := sources.remove(t.Model, check)
				if !cfg.Select(m.Pos.File) || !cfg.isChanged(m, check) {
					continue
				}
				id := identity{m.Pos, m.Check}
				if mutants[id] == nil {
					mutants[id], report.Mutants = m, append(report.Mutants, m)
				}
				m = mutants[id]
				m.Tools = slices.Compact(slices.Sorted(slices.Values(append(m.Tools, t.Pattern()))))
				if !slices.Contains(m.funcs, check.Func) {
					m.funcs = append(m.funcs, check.Func)
				}
			}
		}
	}
	slices.SortFunc(report.Mutants, func(a, b *Mutant) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Check, b.Check)) })
	return report
}

// Run tries each mutant. If ctx ends first, it stops what it has started and removes its files.
func Run(ctx context.Context, cfg Config) (*Report, error) {
	report := Find(cfg)
	if len(report.Mutants) == 0 {
		return report, nil
	}
	dir, err := os.MkdirTemp("", "mcplint")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	suites := suitesOf(cfg, cfg.Listing.TestCode(ctx, summary.AllTests))
	r := &runner{dir: dir, tags: cfg.Tags, timeout: cfg.Timeout, originals: map[*suite]original{}, baselines: map[string]outcome{}}
	for i, m := range report.Mutants {
		if cfg.Progress != nil {
			cfg.Progress(i, len(report.Mutants), m)
		}
		if m.edit != nil {
			err = r.tryAlone(ctx, m, suites)
		}
		if err = cmp.Or(context.Cause(ctx), err); err != nil {
			return nil, err
		}
	}
	for _, m := range report.Mutants {
		if m.Status == Redundant && m.edit != nil && m.Twin == nil {
			err = r.tryRedundant(ctx, m, report.Mutants, suites)
		}
		if err = cmp.Or(context.Cause(ctx), err); err != nil {
			return nil, err
		}
	}
	return report, nil
}

func (cfg Config) isChanged(m *Mutant, check model.AccessCheck) bool {
	if cfg.Changed == nil {
		return true
	}
	file, first, last := check.Func.Lines()
	return cfg.Changed(m.Pos.File, m.Pos.Line, m.Pos.Line) || cfg.Changed(file, first, last)
}

package engine

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/inspect/exercise"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A view is one model, built on first use, and what each rule found in it.
// Rules take turns, so a model may fill its caches without locks.
type view struct {
	name   string
	module *project.Module
	// Only checks whose scope lies between these count.
	narrowest, widest surface.Scope
	build             func() *surface.Model
	tests             *exercise.Tests // only of a whole module
	// wiring adds its findings to those of a library's own view. In that one, only the checks of wiring count.
	wiring     *view
	onlyWiring bool

	mu       sync.Mutex
	built    *surface.Model
	buildErr error
	results  map[*rule.Rule]*result
}

type result struct {
	findings   []finding.Finding
	identities map[identity]bool
	err        error
}

func (res *result) add(other *result) {
	res.findings, res.err = slices.Concat(res.findings, other.findings), cmp.Or(res.err, other.err)
}

// An identity is equal for one fault seen from two models, which may word it differently.
type identity struct {
	rule, check, tool, subject string
	pos                        summary.Position
}

func identityOf(f finding.Finding) identity {
	return identity{f.Rule, f.Check, f.Tool, f.Subject, f.Pos}
}

// A PanicError is a crash in mcplint's own code.
type PanicError struct {
	Doing string // names the rule and the package
	Value string
	Stack []byte
}

func (p *PanicError) Error() string {
	return fmt.Sprintf("internal error in %s: %s", p.Doing, p.Value)
}

// Guard calls f, and returns its panic as a [PanicError].
func Guard(doing string, f func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &PanicError{Doing: doing, Value: fmt.Sprint(value), Stack: debug.Stack()}
		}
	}()
	f()
	return nil
}

func (v *view) model() (*surface.Model, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.modelLocked()
}

func (v *view) modelLocked() (*surface.Model, error) {
	if v.built == nil && v.buildErr == nil {
		v.buildErr = Guard("the model of "+v.name, func() { v.built = v.build() })
	}
	return v.built, v.buildErr
}

// inspect lets f take its turn at the model, unless building that fails.
func (v *view) inspect(f func(*surface.Model)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if model, err := v.modelLocked(); err == nil {
		f(model)
	}
}

// release frees the model, and keeps the findings.
func (v *view) release() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.built = nil; v.wiring != nil {
		v.wiring.release()
	}
}

func (v *view) run(r *rule.Rule) ([]finding.Finding, error) {
	res := v.resultOf(r)
	return res.findings, res.err
}

func (v *view) finds(r *rule.Rule, f finding.Finding) bool {
	if v.resultOf(r).identities[identityOf(f)] {
		return true
	}
	// A program may mount a library's routes below a prefix, and so name them otherwise.
	return v.wiring != nil && slices.ContainsFunc(v.wiring.resultOf(r).findings, func(own finding.Finding) bool {
		return own.Pos == f.Pos && own.Check == f.Check
	})
}

func (v *view) resultOf(r *rule.Rule) *result {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.results[r] == nil {
		if v.results == nil {
			v.results = map[*rule.Rule]*result{}
		}
		v.results[r] = v.compute(r)
		if v.wiring != nil {
			v.results[r].add(v.wiring.resultOf(r))
		}
	}
	return v.results[r]
}

func (v *view) compute(r *rule.Rule) *result {
	enabled := func(c *rule.Check) bool {
		inScope := v.narrowest <= c.Scope && c.Scope <= v.widest && (c.Wiring || !v.onlyWiring)
		return inScope && v.module.Settings.Enables(r.Name, c.Name, c.House)
	}
	if !slices.ContainsFunc(r.Checks, enabled) {
		return &result{}
	}
	model, err := v.modelLocked()
	if err != nil {
		return &result{err: err}
	} else if model == nil {
		return &result{}
	}
	res := &result{identities: map[identity]bool{}}
	report := func(c *rule.Check, f finding.Finding) {
		if !slices.Contains(r.Checks, c) {
			panic("undeclared check " + c.Name)
		}
		if !enabled(c) {
			return
		}
		// No driver could show such a finding, and dropping it would pass the code.
		if !f.Pos.IsValid() {
			panic(fmt.Sprintf("finding without a position: %s", f.Message))
		}
		f = f.Redacted()
		f.Rule, f.Check, f.Severity = r.Name, c.Name, c.Severity
		res.findings = append(res.findings, f)
		res.identities[identityOf(f)] = true
	}
	res.err = Guard("rule "+r.Name+" on "+v.name, func() {
		r.Run(&rule.Pass{
			Model: model, Settings: v.module.Settings, Lock: v.module.Lock, Requirements: v.module.Requirements,
			Tests: v.tests, Enabled: enabled, Report: report,
		})
	})
	if res.err != nil {
		v.built = nil // the panic may have left it half updated
	}
	slices.SortStableFunc(res.findings, finding.Compare)
	res.findings = slices.CompactFunc(res.findings, func(a, b finding.Finding) bool { return finding.Compare(a, b) == 0 })
	return res
}

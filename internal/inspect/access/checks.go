package access

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/data"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Check is one place where a run keeps the viewer from what is not theirs.
type Check struct {
	flow.Site
	Form model.CheckForm
	// Admits is the value of a Branch or Predicate that lets everyone through.
	Admits    bool
	Query     data.Query
	Condition data.Condition
	Key       string
}

// Checks returns the access checks that the call of a tool reaches.
func Checks(t *surface.Tool) []model.AccessCheck {
	var records []model.AccessCheck
	for _, c := range findInTool(t).checks {
		record := model.AccessCheck{Form: c.Form, Pos: c.Pos(), Func: c.Frame.Func, Instr: c.Instr, Admits: c.Admits, Key: c.Key}
		if c.Form == model.Where {
			record.Query, record.Start, record.End = c.Query.Text.String(), c.Condition.Start, c.Condition.End
			if origin := c.Query.Text.OriginAt(record.Start); origin != nil {
				record.Written, record.WrittenIn = origin.Const, origin.Package
			}
		}
		records = append(records, record)
	}
	return records
}

// findInTool calls the handler once more if a guard hands the viewer on in a header, since no label gets through one.
func findInTool(t *surface.Tool) *finder {
	routes := routing.Of(t.Model)
	var headers []string
	for _, e := range routes.Endpoints {
		if e.Serves(t) != nil {
			headers = append(headers, e.ForwardedIdentity()...)
		}
	}
	if len(headers) == 0 {
		return find(t.Model, t.Run, effect.OfTool(t))
	}
	var run *flow.Run
	routes.WithViewerIn(headers, func() { run = t.CallAgain() })
	return find(t.Model, run, effect.Of(t.Model, run))
}

func find(m *surface.Model, run *flow.Run, effects effect.Effects) *finder {
	f := &finder{run: run, effects: effects, library: effect.For(m), checkers: map[*flow.Frame]bool{}}
	f.statements = data.Of(m, run, effects)
	branches := branchesOf(run)
	for _, branch := range branches {
		if admits, ok := f.guard(branch); ok {
			f.add(Check{Site: branch.Site(), Admits: admits})
		}
	}
	f.findPredicates()
	f.findConditions()
	f.findBuiltConditions()
	for _, branch := range branches {
		if refusing, ok := refusingSide(branch); ok && f.obeysChecker(branch) {
			f.checks = append(f.checks, Check{Site: branch.Site(), Admits: !refusing})
		}
	}
	return f
}

type finder struct {
	run        *flow.Run
	effects    effect.Effects
	library    *effect.Library
	statements []*data.Statement
	checks     []Check
	checkers   map[*flow.Frame]bool // frames with a check of the viewer somewhere within
}

func (f *finder) add(c Check) {
	f.checks = append(f.checks, c)
	for frame := c.Frame; frame != nil; frame = frame.Site.Frame {
		f.checkers[frame] = true
	}
}

// findPredicates finds comparisons with the viewer that are left to slices.DeleteFunc and its like.
func (f *finder) findPredicates() {
	for _, frame := range f.run.Frames {
		if frame.Via == nil || frame.Func.Wrapper {
			continue
		}
		for _, exit := range frame.Returns {
			if len(exit.Values) != 1 {
				continue
			}
			test, holds := positive(exit.Values[0])
			if admits, ok := admitting(test); ok && test.Kind == flow.Operation {
				f.add(Check{Site: exit.Site, Form: model.Predicate, Admits: admits == holds})
			}
		}
	}
}

// findConditions finds the SQL conditions on the viewer, and those that tie such a
// check to the work it guards: the id that it vouches for, in its own query and
// where a later query fetches a child of that record by another id.
func (f *finder) findConditions() {
	var vouched []Check
	tied := map[*flow.Value]bool{}
	for _, call := range f.run.Calls {
		if f.library.Logs(call) {
			continue
		}
		queries := data.QueriesOf(call)
		if len(queries) == 0 && f.hidesCondition(call) {
			f.add(Check{Site: call.Site, Form: model.Opaque})
		}
		for _, query := range queries {
			var ids []Check
			owned := false
			for _, condition := range query.Conditions {
				check := Check{Site: call.Site, Form: model.Where, Query: query, Condition: condition}
				if isOnViewer(condition.Arg, query.Text.String()[condition.Start:condition.End]) {
					owned = true
					f.add(check)
				} else if condition.Arg.Has(flow.FromInput) && names.RecordID.In(query.Text.String()[condition.Start:condition.End]) {
					ids = append(ids, check)
				}
			}
			if owned {
				vouched = append(vouched, ids...)
				continue
			}
			for _, id := range ids {
				arg := id.Condition.Arg.Unbox()
				tied[arg] = true
				hasOther := slices.ContainsFunc(ids, func(c Check) bool { return c.Condition.Arg.Unbox() != arg })
				if hasOther && (slices.ContainsFunc(vouched, func(c Check) bool { return c.Condition.Arg.Unbox() == arg }) || f.wasChecked(arg, call.Site)) {
					f.checks = append(f.checks, id)
				}
			}
		}
	}
	for _, id := range vouched {
		if tied[id.Condition.Arg.Unbox()] {
			f.checks = append(f.checks, id)
		}
	}
}

// isOnViewer reports whether a condition compares a column with the viewer, or with a tenant that was fetched for them.
func isOnViewer(v *flow.Value, column string) bool {
	influence := influenceOn(v)
	return influence == Direct || influence == Indirect && names.Tenant.In(column)
}

// findBuiltConditions finds those conditions on the viewer that are not written as SQL.
func (f *finder) findBuiltConditions() {
	for _, s := range f.statements {
		for term := range s.Filter.Terms() {
			if term.Maker == nil || !term.Equates || !selectsByViewer(term) {
				continue
			}
			if term.Entry != "" {
				f.add(Check{Site: cmp.Or(term.Literal, term.Maker.Site), Form: model.Keyed, Key: term.Entry})
			} else {
				f.add(Check{Site: data.OutsideGenerated(term.Maker.Site), Form: model.Built})
			}
		}
	}
}

// selectsByViewer also looks into a list of values, as MongoDB's $in takes.
func selectsByViewer(term *data.Filter) bool {
	if list := term.Values[0].Unbox(); list.Kind == flow.List {
		return slices.ContainsFunc(term.Maker.Items(list), func(item flow.Item) bool { return isOnViewer(item.Value, term.Column) })
	}
	return isOnViewer(term.Values[0], term.Column)
}

// wasChecked reports whether a function with a check in it was given the value, and had returned by site.
func (f *finder) wasChecked(v *flow.Value, site flow.Site) bool {
	return slices.ContainsFunc(f.run.Frames, func(frame *flow.Frame) bool {
		return f.checkers[frame] && frame.End <= site.Time && !site.Within(frame) && slices.Contains(frame.Args, v)
	})
}

// hidesCondition reports whether a call selects records by the viewer in some way that cannot be read.
func (f *finder) hidesCondition(call *flow.Call) bool {
	statements := f.library.SQL(call)
	isBuilt := func(s *data.Statement) bool { return s.IsBuilt && slices.Contains(s.Calls, call) }
	return len(statements) > 0 && !slices.ContainsFunc(f.statements, isBuilt) && !slices.ContainsFunc(statements, func(s effect.Statement) bool { return s.Adds }) &&
		slices.ContainsFunc(call.Params(), func(arg *flow.Value) bool { return arg.Has(Identity) && call.Find(arg, IsViewer) != nil })
}

// obeysChecker reports whether a branch stops at the error of a function whose job is to check.
// Handing on the error of a function that has done the work itself is no check.
func (f *finder) obeysChecker(branch *flow.Cond) bool {
	err := testedError(branch.Test)
	if err == nil || branch.Test.Kind != flow.Operation || !branch.Test.Args[1].IsNil() {
		return false
	}
	i := slices.IndexFunc(f.run.Frames, func(frame *flow.Frame) bool {
		last := len(frame.Func.Signature().Results) - 1
		return f.checkers[frame] && last >= 0 && frame.Result.Nth(last) == err && frame != branch.Frame && !branch.Site().Within(frame)
	})
	if i < 0 {
		return false
	}
	checker := f.run.Frames[i]
	if f.acts(checker.Site.Time, checker.End, model.Changes) || !f.canRefuse(checker, err) {
		return false
	}
	return len(checker.Func.Signature().Results) == 1 || f.acts(checker.End, branch.Frame.End, ^model.EffectKind(0))
}

// canRefuse tells a function whose error may be a verdict from one that only fails if its database does.
func (f *finder) canRefuse(checker *flow.Frame, err *flow.Value) bool {
	needsRow := func(s *data.Statement) bool { return s.Within(checker) && (s.FailsIfEmpty || s.Filter == nil) }
	isOutage := func(v *flow.Value) bool {
		return slices.ContainsFunc(f.statements, func(s *data.Statement) bool { return slices.Contains(s.Calls, v.From()) })
	}
	isOwnError := func(leaf *flow.Value) bool { return !leaf.IsNil() && !provenance.Derives(checker.Site, leaf, isOutage) }
	hasBranch := slices.ContainsFunc(f.checks, func(c Check) bool { return c.Form == model.Branch && c.Within(checker) && refuses(c) })
	return hasBranch || slices.ContainsFunc(f.statements, needsRow) || slices.ContainsFunc(err.Leaves(), isOwnError)
}

// acts reports whether the run stores to memory or has an effect of the given kinds between two times.
func (f *finder) acts(from, to int64, kinds model.EffectKind) bool {
	between := func(site flow.Site) bool { return from < site.Time && site.Time <= to }
	return slices.ContainsFunc(f.effects, func(e *effect.Effect) bool { return between(e.Site) && e.Counts()&kinds != 0 }) ||
		slices.ContainsFunc(f.run.Stores, func(s *flow.Store) bool { return between(s.Site) })
}

// sideOf returns the block that a branch leads to if its operand has a value.
func sideOf(branch *flow.Cond, value bool) *summary.Block {
	fn := branch.Frame.Func
	block := fn.Blocks[slices.IndexFunc(fn.Blocks, func(b summary.Block) bool { return &fn.Code[b.End-1] == branch.Instr })]
	if value {
		return &fn.Blocks[block.Succs[0].To]
	}
	return &fn.Blocks[block.Succs[1].To]
}

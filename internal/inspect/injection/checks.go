package injection

import (
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/sinks"
	"github.com/mcplint/mcplint/internal/model"
)

// checksBefore returns the tests of the argument on a run's way to a sink, other than of whether it is there.
func (e *exam) checksBefore(run *flow.Run, s *sink) []*flow.Value {
	if s.tests == nil {
		s.tests = append([]*flow.Value{}, e.tested.Before(run, s.Cond)...)
	}
	return slices.DeleteFunc(slices.Clone(s.tests), func(test *flow.Value) bool {
		return e.asksPresence(test) || !e.Reaches(s.Site, test) && e.lookUp(s, test) == nil
	})
}

// isRoutine reports whether a test is of something that can fail for any text, as making a request can.
func (e *exam) isRoutine(test *flow.Value) bool {
	_, stuck := e.trialOf(first).Texts(e.sink.Site, test)
	return stuck != nil && !e.mayValidate(stuck) && e.lookUp(e.sink, test) == nil
}

func (e *exam) asksPresence(test *flow.Value) bool {
	if test.Kind == flow.HasType || test.NonNil {
		return true
	}
	if test.Kind == flow.HasKey {
		_, isArgument := provenance.ArgumentOf(test.Args[0])
		return isArgument
	}
	if test.Kind != flow.Operation || len(test.Args) != 2 || !test.Args[1].Scalar() || test.Args[1].Text != "" || test.Args[1].Int != 0 {
		return false
	}
	return !slices.ContainsFunc(test.Args[0].Leaves(), func(v *flow.Value) bool {
		for v.Kind == flow.Length || v.From() != nil && v.From().ID == "strings.TrimSpace" {
			v = slices.Concat(v.Args, callArgs(v))[0]
		}
		return !v.Scalar() && !e.Is(v) && !isRoutineFailure(v)
	})
}

func callArgs(v *flow.Value) []*flow.Value {
	if c := v.From(); c != nil {
		return c.Args
	}
	return nil
}

// isRoutineFailure reports whether v is an error that says nothing of what an argument holds.
func isRoutineFailure(v *flow.Value) bool {
	c := v.From()
	return c != nil && v.Type.Is("error") && (v.NonNil || surface.Marshals(c) || surface.DecodesArguments(c) || c.Pkg == "io")
}

// lookUp returns the call that has looked the argument up, if a test on the way to a sink is of what it has found. Otherwise it returns nil.
func (e *exam) lookUp(s *sink, test *flow.Value) *flow.Value {
	if e.noLookUp[test] {
		return nil
	}
	metSink := false
	var followed []*flow.Value
	found := provenance.First(s.Site, test, func(step *provenance.Step) provenance.Verdict {
		v, c := step.Value, step.Value.From()
		if metSink = metSink || c != nil && c == s.call; e.noLookUp[v] {
			return provenance.Ignore
		}
		if followed = append(followed, v); c != nil && c != s.call && e.fetchesOne(c) && slices.ContainsFunc(c.Args, func(param *flow.Value) bool { return e.Reaches(c.Site, param) }) {
			return provenance.Source
		}
		return provenance.FollowIf(isGiven(v) && (v.Obj == nil || v.Kind == flow.Result))
	})
	if found != nil {
		return found.Value
	}
	for _, v := range followed {
		e.noLookUp[v] = !metSink && v.Obj == nil // what memory holds depends on the time
	}
	return nil
}

// fetchesOne reports whether a call asks a database or a library's client for one record.
func (e *exam) fetchesOne(c *flow.Call) bool {
	if c.Pure() || !names.FetchesOne.In(c.Name) || c.Pkg == "net/http" || e.tool.Model.SDKOf(c.Pkg) != nil {
		return false
	}
	effect := e.effectOf(c)
	return effect != nil && effect.Medium != model.Files && (effect.Medium != model.Remote || effect.Target == nil)
}

// passesThrough reports whether a text also gets to the sink on a server that applies a test.
func (e *exam) passesThrough(a arrival, test *flow.Call) bool {
	i := slices.IndexFunc(a.run.Calls, func(c *flow.Call) bool { return c.Instr == test.Instr })
	return i >= 0 && a.trial.Given(a.run.Calls[i].Cond).Holds(a.run.Cond, a.sink.Site) != flow.No
}

// unreadCheck returns what keeps a test on the way to a sink from being evaluated, or nil.
func (e *exam) unreadCheck(again *secondRun, s *sink) *flow.Value {
	for _, test := range e.checksBefore(again.Run, s) {
		if again.trial.World.Truth(test) != flow.Maybe {
			continue
		}
		if found := e.lookUp(s, test); found != nil {
			return found
		}
		if _, stuck := again.trial.Texts(s.Site, test); stuck != nil && e.mayValidate(stuck) {
			return stuck
		}
	}
	return nil
}

// mayValidate reports whether a value that cannot be computed may be a verdict on the argument.
func (e *exam) mayValidate(v *flow.Value) bool {
	c := v.From()
	if c == nil {
		return v.Kind != flow.HasType
	}
	isSink := e.roleOf(c.Symbol).IsSink() || e.library.Logs(c)
	makesSomething := strings.HasPrefix(c.Name, "New") || strings.HasPrefix(c.Name, "Prepare") || strings.HasPrefix(c.Name, "Write") || c.Name == "Close"
	// Of all the arguments at once, only a library for validation would know which is which.
	isGeneral := names.Unmarshals.In(c.Name) || !strings.Contains(c.Pkg, ".") || e.tool.Model.SDKOf(c.Pkg) != nil
	handlesAll := isGeneral && !e.isPartOf(c.Site, flow.NewTuple(c.Args...))
	return !isSink && !makesSomething && !handlesAll && !isRoutineFailure(v) && !neverRefuses.Is(path.Base(c.Pkg))
}

// isTakenApart reports whether the argument is split or cut on its way, which the trace does not follow piece by piece.
func (e *exam) isTakenApart() bool {
	for step := range e.source.Through() {
		if _, isArgument := provenance.ArgumentOf(step.Value); !isArgument && step.Value.Kind == flow.Element {
			return true
		}
	}
	return false
}

// isRangedOver reports whether the argument is given to an iterator. What the body of such a loop finds out is lost, unless the text is known.
func (e *exam) isRangedOver() bool {
	return slices.ContainsFunc(e.tool.Run.Calls, func(c *flow.Call) bool {
		return c.CutsText() && c.Time < e.sink.Time && e.Reaches(c.Site, c.Args[0])
	})
}

// isSanitised reports whether the argument has been given to an own function that the settings vouch for.
func (e *exam) isSanitised() bool {
	run, at := e.tool.Run, e.sink.Site
	return len(e.tool.Model.Settings.Sanitisers) > 0 && slices.ContainsFunc(run.Frames, func(f *flow.Frame) bool {
		isGiven := func(arg *flow.Value) bool { return e.Reaches(f.Site, arg) }
		return f.End <= at.Time && e.roleInSettings(f.Func.ID) == sinks.Safe && !flow.Excludes(f.Site.Cond, at.Cond) && slices.ContainsFunc(f.Args, isGiven)
	})
}

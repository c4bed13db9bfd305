package effect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
)

// contents tells where the data of an effect comes from.
type contents struct {
	// namesCall says that it holds the name of the tool that is being called.
	namesCall bool
	// fetched holds the earlier effects of the run whose answers are in it.
	fetched Effects
	// arguments holds the names of the caller's arguments that are in it.
	arguments []string
	// fresh says that one of those is more than a key: the run looks nothing up by it.
	fresh bool
	// freshValue says that too, leaving aside the path or key under which it is stored.
	freshValue bool
}

// contentsOf returns where the data that e stores or sends comes from.
func (r *reader) contentsOf(e *Effect) contents {
	found := r.trace(e)
	isFresh := func(name string) bool { return !r.looksUpBy(name, e) }
	found.fresh = slices.ContainsFunc(found.arguments, isFresh)
	if found.fresh {
		values := slices.DeleteFunc(dataOf(e), func(v *flow.Value) bool { return v == keyOf(e) })
		found.freshValue = slices.ContainsFunc(r.argumentsAmong(e, values), isFresh)
	}
	if e.statement != nil && r.tool != "" && strings.Contains(e.statement.Text, "'"+r.tool+"'") {
		found.namesCall = true
	}
	return found
}

// trace follows the data of an effect back to the arguments, and to the answers of other effects.
func (r *reader) trace(e *Effect) contents {
	found, known := r.traced[e]
	if !known {
		found = r.traceValues(e, dataOf(e), r.judgeData)
		r.traced[e] = found
	}
	return found
}

// argumentsIn is a quicker way to the arguments that [reader.trace] finds.
func (r *reader) argumentsIn(e *Effect) []string {
	found, known := r.given[e]
	if !known {
		found = r.argumentsAmong(e, dataOf(e))
		r.given[e] = found
	}
	return found
}

func (r *reader) argumentsAmong(e *Effect, values []*flow.Value) []string {
	return r.traceValues(e, values, func(step *provenance.Step) provenance.Verdict {
		if step.Value.Kind != flow.Tuple && !step.Value.Has(flow.FromInput) {
			return provenance.Ignore
		}
		return r.judgeData(step)
	}).arguments
}

func (r *reader) traceValues(e *Effect, values []*flow.Value, judge provenance.Judge) contents {
	var found contents
	for step := range provenance.Sources(e.Site, flow.NewTuple(values...), judge) {
		v := step.Value
		argument, isArgument := provenance.ArgumentOf(v)
		switch source := r.byCall[v.From()]; {
		case source != nil:
			found.fetched = append(found.fetched, source)
		case isArgument:
			found.arguments = append(found.arguments, argument.Name)
		default:
			found.namesCall = found.namesCall || v != firstQuery(e)
		}
	}
	return found
}

// judgeData looks for arguments, for the answers of effects that change nothing, and for the tool's name.
func (r *reader) judgeData(step *provenance.Step) provenance.Verdict {
	v := step.Value
	_, isArgument := provenance.ArgumentOf(v)
	switch source := r.byCall[v.From()]; {
	case v.Type.Is("context.Context"), r.run.Predates(v) && !v.Has(flow.FromInput), source != nil && source.Kind&model.Changes != 0:
		return provenance.Ignore
	case source != nil, isArgument && v.Symbolic(), v.Kind == flow.String && r.namesTool(v.Text):
		return provenance.Source
	}
	return provenance.FollowIf(!v.Scalar())
}

// dataOf returns the values that an effect stores, sends or chooses its place by.
func dataOf(e *Effect) []*flow.Value {
	if e.store != nil {
		if key := e.store.Object.Key; key != nil {
			return []*flow.Value{key, e.store.Value}
		}
		return []*flow.Value{e.store.Value}
	}
	if e.Call == nil {
		return nil
	}
	data := slices.Clone(e.Call.Params())
	// A builder has been given its data by the calls before.
	for _, link := range chain(e.Call.Receiver()) {
		if link.Recv != "" && link.Pkg == e.Call.Pkg {
			data = append(data, link.Params()...)
		}
	}
	return data
}

// keyOf returns the one of those that is the path or key, or nil.
func keyOf(e *Effect) *flow.Value {
	switch {
	case e.store != nil:
		return e.store.Object.Key
	case e.Medium == model.Files:
		return e.Target
	case e.Medium == model.Database && e.statement == nil && len(e.Call.Params()) > 1 && names.StoresByKey[words.First(e.Call.Name)]:
		return cmp.Or(firstString(e.Call), e.Call.Arg(0))
	}
	return nil
}

func firstQuery(e *Effect) *flow.Value {
	if e.statement == nil {
		return nil
	}
	return firstString(e.Call)
}

// namesTool reports whether a text is the tool's name, or holds one that could not be a mere word.
func (r *reader) namesTool(text string) bool {
	return r.tool != "" && (text == r.tool || strings.ContainsAny(r.tool, "_-.") && strings.Contains(text, r.tool))
}

// looksUpBy reports whether the run uses an argument for work of its own, apart from the place that a write goes to.
func (r *reader) looksUpBy(name string, write *Effect) bool {
	usedBy := func(other *Effect) bool {
		elsewhere := other.Kind&model.Changes == 0 || other.store == nil && r.placeOf(other).key != r.placeOf(write).key
		return other != write && elsewhere && slices.Contains(r.argumentsIn(other), name)
	}
	keys := func(lookup *flow.Access) bool {
		key := givenText(lookup.Key)
		return key != nil && key.Name == name
	}
	return name != "" && (slices.ContainsFunc(r.all, usedBy) || slices.ContainsFunc(r.run.Lookups, keys))
}

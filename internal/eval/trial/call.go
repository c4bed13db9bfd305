package trial

import (
	"cmp"
	"maps"
	"net/url"
	"reflect"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// ofResult calls the function that gives v.
func (t *Trial) ofResult(v *flow.Value) outcome {
	c := v.Call
	fn := library()[c.ID]
	if !fn.IsValid() {
		fn = t.subject.Substitute(c)
	}
	if !fn.IsValid() || v.Int < 0 {
		return outcome{stuck: v}
	}
	outer := t.at
	defer func() { t.at = outer }()
	t.at = c.Site
	operands := slices.DeleteFunc(slices.Clone(c.Args), func(arg *flow.Value) bool { return arg.Kind == flow.Func })
	return t.combine(v, operands, func(values []reflect.Value) (reflect.Value, bool) {
		args := make([]reflect.Value, fn.Type().NumIn())
		for i := range min(len(args), len(c.Args)) {
			if c.Args[i].Kind == flow.Func {
				args[i] = t.function(c.Args[i], fn.Type().In(i))
			} else {
				args[i], values = as(values[0], fn.Type().In(i)), values[1:]
			}
		}
		return call(fn, args, int(v.Int))
	})
}

// call returns result i of a function. It fails where the arguments do not fit, or the real call would panic.
func call(fn reflect.Value, args []reflect.Value, i int) (result reflect.Value, ok bool) {
	defer func() { ok = recover() == nil }()
	if fn.Type().IsVariadic() {
		return fn.CallSlice(args)[i], true
	}
	return fn.Call(args)[i], true
}

// function returns a function of a rune or a text as the library takes it. An own one can only be called while a run is under way.
func (t *Trial) function(fn *flow.Value, to reflect.Type) reflect.Value {
	if known := library()[fn.Sym.ID]; known.IsValid() || to.Kind() != reflect.Func {
		return known
	}
	return reflect.MakeFunc(to, func(args []reflect.Value) []reflect.Value {
		if t.machine == nil {
			return nil // the call fails
		}
		result := t.World.Constant(t.machine.Call(fn, held(args[0], nil)))
		if result == nil {
			return nil
		}
		return []reflect.Value{as(t.of(result).values[0], to.Out(0))}
	})
}

// ofMemory computes a URL or the parameters of one. Any other struct or map is the list of its parts that come from the subject.
func (t *Trial) ofMemory(v *flow.Value) outcome {
	switch held := t.at.Deref(v); {
	case v.Obj.Type.Is("net/url.URL") && held.Kind == flow.Struct:
		if whole := t.at.Whole(v); !whole.IsNil() {
			return t.withChanges(v, t.of(whole))
		}
		return t.withChanges(v, just(new(url.URL)))
	case v.Obj.Type.Is("net/url.Values"):
		return t.withChanges(v, just(url.Values{}))
	case held.Kind != flow.Struct && held.Kind != flow.Map:
		return t.of(held)
	}
	entries, _ := t.at.Entries(v)
	var parts []*flow.Value
	for _, entry := range append(entries, t.at.Fields(v)...) {
		if t.subject.Reaches(t.at, entry.Value) {
			parts = append(parts, entry.Value)
		}
	}
	return t.combine(v, parts, func(values []reflect.Value) (reflect.Value, bool) { return reflect.ValueOf(values), len(values) > 0 })
}

// withChanges applies what the code has stored in a URL, or in its parameters, to what that was made as.
func (t *Trial) withChanges(v *flow.Value, made outcome) outcome {
	if v.Obj == nil {
		return made
	}
	if made.stuck != nil && !t.subject.Reaches(flow.Site{}, made.stuck) {
		made = t.standInFor(made.stuck)
	}
	entries, _ := t.at.Entries(v)
	entries = append(entries, t.at.Fields(v)...)
	if len(entries) == 0 || len(made.values) == 0 || !made.values[0].IsValid() {
		return made
	}
	stored := make([]*flow.Value, len(entries))
	for i, entry := range entries {
		stored[i] = entry.Value
	}
	return t.combine(v, stored, func(values []reflect.Value) (reflect.Value, bool) {
		switch base := made.values[0].Interface().(type) {
		case url.Values:
			changed := maps.Clone(base)
			for i, entry := range entries {
				changed[entry.Key.Text] = textsOf(values[i])
			}
			return reflect.ValueOf(changed), true
		case *url.URL:
			changed := reflect.ValueOf(new(*cmp.Or(base, new(url.URL))))
			for i, entry := range entries {
				if field := changed.Elem().FieldByName(entry.Key.Text); field.Kind() == reflect.String {
					field.SetString(textOf(values[i]))
				}
			}
			return changed, true
		}
		return reflect.Value{}, false
	})
}

package flow

import "github.com/mcplint/mcplint/internal/summary"

func runtimeModels() map[string]Model {
	return map[string]Model{
		"errors.New": nonNil, "fmt.Errorf": nonNil, "errors.Is": isError,
		"context.WithValue": withValue, "context.Context.Value": contextValue,
		"context.Context.Err": contextError, "context.Cause": contextError,
		"net/http.HandlerFunc.ServeHTTP": func(m *Machine, c *Call) *Value { return m.Call(c.Args[0], c.Args[1:]...) },

		"reflect.TypeOf":     func(_ *Machine, c *Call) *Value { return mirror(DynamicType(c.Args[0])) },
		"reflect.TypeFor":    func(_ *Machine, c *Call) *Value { return mirror(c.TypeArgs[0]) },
		"reflect.Value.Type": func(_ *Machine, c *Call) *Value { return mirror(DynamicType(reflected(c.Args[0]))) },
		"reflect.Value.Call": callReflected,
		"reflect.Type.In":    parameterType,
		"reflect.Type.Elem":  onMirror(func(t *summary.Type) *summary.Type { return t.Elem() }),
		"reflect.ValueOf":    func(*Machine, *Call) *Value { return nil },
		"reflect.Indirect":   passesOn,
		"reflect.PointerTo":  passesOn,
	}
}

// DynamicType returns the type of what the interface v holds, or nil.
func DynamicType(v *Value) *summary.Type {
	if v.Kind == Choice {
		v = v.Alts[0].Value
	}
	if inner := v.Unbox(); inner.Kind == Func && len(inner.bound) == 0 && isPlainFunc(inner.Sym.Body) {
		return inner.Sym.Body.Signature() // more telling than a generic function type
	} else if inner.Kind == Func && inner.Type != nil && inner.Type.Pkg == "" {
		return inner.Type
	}
	if v.Kind == Box {
		return v.Type
	}
	// reflect.New(t).Interface(), perhaps with Elem between.
	for call := v.From(); call != nil && call.Pkg == "reflect" && len(call.Args) > 0; call = call.Args[0].From() {
		if call.Args[0].Kind == Mirror {
			return call.Args[0].Type
		}
	}
	return nil
}

// isPlainFunc reports whether fn, which may be nil, is neither a method nor made by the compiler.
func isPlainFunc(fn *summary.Func) bool { return fn != nil && !fn.Wrapper && fn.Method == "" }

func mirror(t *summary.Type) *Value {
	if t == nil || t.Kind == summary.Invalid || t.Kind == summary.TypeParam {
		return nil
	}
	return &Value{Kind: Mirror, Type: t}
}

func onMirror(f func(*summary.Type) *summary.Type) Model {
	return func(_ *Machine, c *Call) *Value {
		if c.Args[0].Kind != Mirror {
			return nil
		}
		return mirror(f(c.Args[0].Type))
	}
}

func parameterType(m *Machine, c *Call) *Value {
	return onMirror(func(t *summary.Type) *summary.Type {
		if i, known := c.Arg(0).position(); known && t.Kind == summary.Signature && i < len(t.Members) {
			return t.TypeOf(t.Members[i])
		}
		return nil
	})(m, c)
}

// reflected returns the value that a reflect.Value was made from.
func reflected(v *Value) *Value {
	if call := v.From(); call != nil && call.ID == "reflect.ValueOf" {
		return call.Args[0]
	}
	return v
}

// setReflected lets a setter of reflect.Value fill in the variable that the value leads back to.
func setReflected(m *Machine, c *Call) *Value {
	for _, leaf := range c.Receiver().Leaves() {
		for leaf.From() != nil && leaf.From().Pkg == "reflect" && leaf.From().ID != "reflect.ValueOf" && len(leaf.From().Args) > 0 {
			leaf = leaf.From().Args[0]
		}
		if target := reflected(leaf).Unbox(); target.Kind == Pointer || target.Kind == Map {
			m.FillFrom(c, []*Value{target})
		}
	}
	return nil
}

func callReflected(m *Machine, c *Call) *Value {
	results := m.Results(c)
	for _, fn := range reflected(c.Args[0]).Leaves() {
		if fn.Kind != Func {
			m.gap("a function is called by reflection", false)
			continue
		}
		// Decoding by reflection hides where the arguments come from; the run's own are the likely source.
		labels := c.Args[1].Labels()
		if len(m.run.Frames) > 0 {
			labels |= labelsOf(m.run.Frames[0].Args...) & FromInput
		}
		result := m.callWith(fn, labels)
		results.Args = append(results.Args, result)
		for i := range max(1, len(result.Args)) {
			results.labels |= result.Nth(i).Labels()
		}
	}
	return results
}

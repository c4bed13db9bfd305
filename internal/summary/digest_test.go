package summary

import (
	"reflect"
	"testing"
)

// TestShapeCoversEachField changes one field of a function's code at a time.
func TestShapeCoversEachField(t *testing.T) {
	sample := func() *Func {
		fn := &Func{Params: []Param{{}}, Blocks: []Block{{Succs: []Edge{{}}}}, Code: []Instr{{}}, Consts: []Const{{}}}
		(&Package{Files: []File{{}}, Types: []*Type{{}, {ID: "int"}}, Funcs: []*Func{fn}}).Link()
		return fn
	}
	parts := []func(*Func) reflect.Value{
		func(fn *Func) reflect.Value { return reflect.ValueOf(fn) },
		func(fn *Func) reflect.Value { return reflect.ValueOf(&fn.Params[0]) },
		func(fn *Func) reflect.Value { return reflect.ValueOf(&fn.Blocks[0]) },
		func(fn *Func) reflect.Value { return reflect.ValueOf(&fn.Blocks[0].Succs[0]) },
		func(fn *Func) reflect.Value { return reflect.ValueOf(&fn.Code[0]) },
		func(fn *Func) reflect.Value { return reflect.ValueOf(&fn.Consts[0]) },
	}
	for _, part := range parts {
		for field := range part(sample()).Type().Elem().Fields() {
			if !field.IsExported() {
				continue
			}
			fn := sample()
			change(part(fn).Elem().FieldByIndex(field.Index))
			isPosition := field.Type == reflect.TypeFor[Pos]()
			if changed := fn.Shape() != sample().Shape(); changed == isPosition {
				t.Errorf("%s.%s changes the shape: %v", part(fn).Type(), field.Name, changed)
			}
			if isPosition && fn.Package().FileDigest("") == sample().Package().FileDigest("") {
				t.Errorf("%s.%s does not change the digest of its file", part(fn).Type(), field.Name)
			}
		}
	}
}

func change(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		v.Set(reflect.ValueOf(Pos{Line: 1}))
	case v.Kind() == reflect.String:
		v.SetString("other")
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
	case v.CanInt():
		v.SetInt(1)
	default:
		v.SetUint(1)
	}
}

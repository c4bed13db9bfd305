package surface

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// ApplyOption applies an option to a struct. One that is not known may set any of the given fields.
func (b *Builder) ApplyOption(option, target *flow.Value, fields ...string) {
	b.EachOption(option, func(option *flow.Value) {
		if maker := option.From(); option.Kind == flow.Func || maker != nil && b.sdkOf(maker.Pkg) != nil {
			b.Call(option, target)
			return
		}
		perhaps, _ := b.Here().Cond.Maybe()
		b.Under(perhaps, func() {
			unknown := b.Unknown(nil, "an option", 0)
			if target.Kind == flow.Map {
				b.SetEntry(target, unknown, unknown)
			}
			for _, field := range fields {
				b.SetField(target, unknown, field)
			}
			if len(fields) > 0 && b.Here().Field(target, "Description").IsNil() {
				b.SetField(target, unknown, "Description")
			}
		})
	})
}

// OptionOf returns the argument of the last option with one of these names that a constructor is given, or nil.
func OptionOf(constructor *flow.Call, names ...string) *flow.Value {
	arg, _ := OptionWhen(constructor, names...)
	return arg
}

// OptionWhen is like [OptionOf], and also returns the condition under which any such option is given.
func OptionWhen(constructor *flow.Call, names ...string) (arg *flow.Value, when *flow.Cond) {
	if len(constructor.Args) == 0 {
		return nil, nil
	}
	for _, item := range Variadic(constructor) {
		for _, option := range item.Value.Leaves() {
			if maker := option.From(); maker != nil && slices.Contains(names, maker.Name) {
				arg, when = maker.Arg(0), flow.Either(cmp.Or(when, item.When), item.When)
			}
		}
	}
	return arg, when
}

// MayBeSet reports whether an option, which may be nil, is other than false on some path or with some setting.
func MayBeSet(option *flow.Value) bool {
	return option != nil && slices.ContainsFunc(option.Leaves(), func(v *flow.Value) bool {
		set, known := v.Truth()
		return set || !known
	})
}

package trial

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// held returns a Go value as the evaluator holds it, or nil if it cannot. It is what v, which may be nil, comes to.
func held(value reflect.Value, v *flow.Value) *flow.Value {
	switch {
	case !value.IsValid() || isZero(value) && (value.Kind() == reflect.Interface || value.Kind() == reflect.Pointer || value.Kind() == reflect.Slice):
		return flow.Nil()
	case value.Kind() == reflect.Bool:
		return flow.NewBool(value.Bool())
	case value.CanInt():
		return flow.Tried(&flow.Value{Kind: flow.Int, Int: value.Int()}, nil)
	case value.Kind() == reflect.String || value.Type() == reflect.TypeFor[[]byte]():
		return flow.Tried(flow.NewString(textOf(value)), v)
	case value.Kind() == reflect.Slice && value.Type() != reflect.TypeFor[[]reflect.Value]():
		var items []*flow.Value
		for _, element := range elements(value) {
			items = append(items, held(element, v))
		}
		return flow.NewList(items...)
	case value.Type() == reflect.TypeFor[error]():
		return &flow.Value{Kind: flow.Unknown, Type: v.Type, NonNil: true}
	}
	return nil
}

func isZero(value reflect.Value) bool { return !value.IsValid() || value.IsZero() }

func intOf(value reflect.Value) int {
	if value.CanInt() {
		return int(value.Int())
	}
	return 0
}

// elements returns those of a slice. A list of the code's holds them as reflect.Values already.
func elements(list reflect.Value) (values []reflect.Value) {
	if own, ok := reflect.TypeAssert[[]reflect.Value](list); ok {
		return own
	}
	for _, element := range list.Seq2() {
		values = append(values, element)
	}
	return values
}

// textOf spells a value. Numbers in a slice are bytes or runes.
func textOf(value reflect.Value) string {
	switch {
	case !value.IsValid():
		return ""
	case value.Kind() != reflect.Slice:
		return fmt.Sprint(value)
	case value.Type() == reflect.TypeFor[[]byte]():
		return string(value.Bytes())
	}
	var text strings.Builder
	for _, element := range elements(value) {
		if element.CanInt() {
			text.WriteRune(rune(element.Int()))
		} else {
			text.WriteString(textOf(element))
		}
	}
	return text.String()
}

// textsOf spells each text in a list, or else the one value.
func textsOf(value reflect.Value) (texts []string) {
	if value.Kind() != reflect.Slice || value.Type() == reflect.TypeFor[[]byte]() || value.Len() > 0 && elements(value)[0].CanInt() {
		return []string{textOf(value)}
	}
	for _, element := range elements(value) {
		texts = append(texts, textsOf(element)...)
	}
	return texts
}

// interfaces returns values as fmt takes them.
func interfaces(values []reflect.Value) []any {
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = as(value, reflect.TypeFor[any]()).Interface()
	}
	return args
}

// as converts a value for a parameter. One that does not fit is left as it is, so the call fails.
func as(value reflect.Value, to reflect.Type) reflect.Value {
	switch {
	case !value.IsValid():
		return reflect.Zero(to)
	case to.Kind() == reflect.String || to == reflect.TypeFor[[]byte]():
		return reflect.ValueOf(textOf(value)).Convert(to)
	case value.Type() != reflect.TypeFor[[]reflect.Value]():
		if value.CanInt() && value.CanConvert(to) {
			return value.Convert(to)
		}
		return value
	case to.Kind() != reflect.Slice:
		return reflect.ValueOf(textsOf(value))
	}
	list := reflect.MakeSlice(to, 0, value.Len())
	for _, element := range elements(value) {
		if element = as(element, to.Elem()); element.Type().AssignableTo(to.Elem()) {
			list = reflect.Append(list, element)
		}
	}
	return list
}

package grpcadapter

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/mcplint/mcplint/internal/serve/tags"
)

// appendWire writes a decoded view in protobuf's binary form, at less cost than a dynamic message.
// A value of the wrong type is written as a zero; the validation that follows fails the call.
func (m *message) appendWire(wire []byte, view any) (_ []byte, err error) {
	object, _ := view.(map[string]any)
	for _, f := range m.fields {
		// Null is left out, except where it is one of the values of any JSON.
		if value, has := object[f.name]; value != nil || has && f.isAnyJSON() && !f.isList && !f.isMap {
			if wire, err = f.appendWhole(wire, value); err != nil {
				return nil, fmt.Errorf("field %q: %w", f.name, err)
			}
		}
	}
	return wire, nil
}

func (f *field) appendWhole(wire []byte, value any) (_ []byte, err error) {
	number := protowire.Number(tags.FieldNumber(f.name))
	switch {
	case f.isList:
		items, _ := value.([]any)
		for i := 0; i < len(items) && err == nil; i++ {
			wire, err = f.appendSingle(wire, number, items[i]) // not packed, which every parser must accept too
		}
		return wire, err
	case f.isMap:
		entries, _ := value.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			entry, err := f.appendSingle(appendBytes(nil, 1, []byte(key)), 2, entries[key])
			if err != nil {
				return nil, err
			}
			wire = appendBytes(wire, number, entry)
		}
		return wire, nil
	}
	return f.appendSingle(wire, number, value)
}

func (f *field) appendSingle(wire []byte, number protowire.Number, value any) ([]byte, error) {
	text, _ := value.(string)
	digits, _ := value.(json.Number)
	switch f.kind {
	case protoreflect.StringKind:
		return appendBytes(wire, number, []byte(text)), nil
	case protoreflect.BytesKind:
		data, err := base64.StdEncoding.DecodeString(text)
		return appendBytes(wire, number, data), err
	case protoreflect.BoolKind:
		return appendVarint(wire, number, protowire.EncodeBool(value == true)), nil
	case protoreflect.Int64Kind:
		n, err := digits.Int64()
		return appendVarint(wire, number, uint64(n)), err
	case protoreflect.Uint64Kind:
		n, err := strconv.ParseUint(string(digits), 10, 64)
		return appendVarint(wire, number, n), err
	case protoreflect.DoubleKind:
		n, err := digits.Float64()
		return protowire.AppendFixed64(protowire.AppendTag(wire, number, protowire.Fixed64Type), math.Float64bits(n)), err
	}
	inner, err := f.innerWire(value)
	return appendBytes(wire, number, inner), err
}

func (f *field) innerWire(value any) ([]byte, error) {
	if f.message != nil {
		return f.message.appendWire(nil, value)
	}
	anyJSON, err := structpb.NewValue(value)
	if err != nil {
		return nil, err
	}
	return proto.Marshal(anyJSON)
}

func appendBytes(wire []byte, number protowire.Number, data []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(wire, number, protowire.BytesType), data)
}

func appendVarint(wire []byte, number protowire.Number, n uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(wire, number, protowire.VarintType), n)
}

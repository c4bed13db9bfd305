package grpcadapter

import (
	"encoding/base64"
	"encoding/json"
	"fmt"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/mcplint/mcplint/internal/serve"
)

// arguments returns a request as the decoded JSON that the contract's schema is for.
func (m *message) arguments(request *incoming) (map[string]any, error) {
	if request.fault != nil {
		return nil, serve.InvalidInput(request.fault)
	}
	object, err := m.object(request.message)
	if err != nil {
		return nil, serve.InvalidInput(err)
	}
	return object, nil
}

func (m *message) object(from protoreflect.Message) (map[string]any, error) {
	if len(from.GetUnknown()) > 0 {
		return nil, fmt.Errorf("%s has a field that this server does not know", m.name)
	}
	object, described := make(map[string]any, len(m.fields)), from.Descriptor().Fields()
	for i, f := range m.fields {
		// The wire does not tell an empty list or map from one that is left out.
		if d := described.Get(i); from.Has(d) || f.isRequired && (f.isList || f.isMap) {
			value, err := f.whole(from.Get(d))
			if err != nil {
				return nil, err
			}
			object[f.name] = value
		} else if f.isRequired && f.isNullable {
			object[f.name] = nil // which protobuf has no other way to say
		}
	}
	return object, nil
}

func (f *field) whole(v protoreflect.Value) (_ any, err error) {
	switch {
	case f.isList:
		items := make([]any, v.List().Len())
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = f.single(v.List().Get(i))
		}
		return items, err
	case f.isMap:
		entries := map[string]any{}
		v.Map().Range(func(key protoreflect.MapKey, v protoreflect.Value) bool {
			entries[key.String()], err = f.single(v)
			return err == nil
		})
		return entries, err
	}
	return f.single(v)
}

func (f *field) single(v protoreflect.Value) (any, error) {
	switch {
	case f.message != nil:
		return f.message.object(v.Message())
	case f.isAnyJSON():
		return decoded(protojson.Marshal(v.Message().Interface()))
	case f.kind == protoreflect.DoubleKind:
		return decoded(json.Marshal(v.Float())) // which refuses NaN
	case f.kind == protoreflect.Int64Kind, f.kind == protoreflect.Uint64Kind:
		return json.Number(v.String()), nil
	case f.kind == protoreflect.BytesKind:
		return base64.StdEncoding.EncodeToString(v.Bytes()), nil
	}
	return v.Interface(), nil
}

func decoded(text []byte, err error) (any, error) {
	var value any
	if err == nil {
		err = serve.DecodeExact(text, &value)
	}
	return value, err
}

package grpcadapter

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"unicode"

	"github.com/google/jsonschema-go/jsonschema"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
	"github.com/mcplint/mcplint/internal/serve/tags"
)

// Options holds nothing yet. It makes [ToMethod] read like the other adapters' functions.
type Options struct{}

// A Method is a contract as a unary call. "add_item" becomes AddItem.
type Method[V any] struct {
	op                serve.Operation[V]
	request, response *message
}

// ToMethod makes a method of a contract, as mcpadapter.ToTool makes a tool. Its messages come from the schemas of In and View.
func ToMethod[V, In, Out, View any](c capability.Contract[In, Out], _ Options,
	handler func(context.Context, capability.Caller[V], In) (View, error),
) Method[V] {
	m := Method[V]{op: serve.NewOperation(c, handler)}
	if m.op.Fault != nil {
		return m
	}
	var err error
	if m.request, err = messageOf(m.name()+"Request", m.op.Input.Schema(), m.op.Input); err != nil {
		m.op = m.op.Faulty("input: %w", err)
	} else if m.response, err = messageOf(m.name()+"Response", m.op.Output.Schema(), m.op.Output); err != nil {
		m.op = m.op.Faulty("output: %w", err)
	}
	return m
}

func (m *Method[V]) name() string { return tags.ProtoName(m.op.Name) }

// A message is a schema of an object, as protobuf can carry it.
type message struct {
	name   string
	fields []*field
}

type field struct {
	name, comment string // the name is JSON's
	isRequired    bool
	isNullable    bool
	isList, isMap bool
	// Its value, or each of them, is of a scalar kind, is a message, or is any JSON.
	kind    protoreflect.Kind
	message *message
}

func (f *field) isAnyJSON() bool { return f.kind == protoreflect.MessageKind && f.message == nil }

var notInName = regexp.MustCompile(`^[^A-Za-z_]|[^A-Za-z0-9_]`)

func (f *field) protoName() string { return notInName.ReplaceAllString(f.name, "_") }

func (f *field) messageName() string {
	name := tags.ProtoName(f.name)
	if name == "" || unicode.IsDigit(rune(name[0])) {
		name = "Field" + name
	}
	return name + "Message"
}

func messageOf(name string, s *jsonschema.Schema, whole *serve.Schema) (*message, error) {
	if isMap(s) {
		return nil, errors.New("protobuf cannot carry a map as a whole message: put it in a struct")
	}
	m := &message{name: name}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		f := &field{name: name, comment: s.Properties[name].Description, isRequired: slices.Contains(s.Required, name)}
		f.isNullable = slices.Contains(serve.TypesOf(s.Properties[name]), "null")
		if err := f.setType(s.Properties[name], whole); err != nil {
			return nil, fmt.Errorf("field %q: %w", name, err)
		}
		m.fields = append(m.fields, f)
	}
	return m, nil
}

// isMap tells one from a struct, whose other properties are "not anything".
func isMap(s *jsonschema.Schema) bool {
	return slices.Contains(serve.TypesOf(s), "object") && s.AdditionalProperties != nil && s.AdditionalProperties.Not == nil
}

func (f *field) setType(s *jsonschema.Schema, whole *serve.Schema) (err error) {
	if f.isList, f.isMap = slices.Contains(serve.TypesOf(s), "array"), isMap(s); f.isList {
		s = s.Items
	} else if f.isMap {
		s = s.AdditionalProperties
	}
	types := serve.TypesOf(s)
	is := func(jsonType string) bool { return slices.Contains(types, jsonType) }
	switch {
	case is("array") || isMap(s):
		return errors.New("protobuf cannot carry a list or a map directly inside another: put it in a struct")
	case s.ContentEncoding == "base64":
		f.kind = protoreflect.BytesKind
	case is("null") && (f.isList || f.isMap):
		return errors.New("protobuf cannot carry null in a list or a map: use no pointers there")
	case is("object"):
		f.kind = protoreflect.MessageKind
		f.message, err = messageOf(f.messageName(), s, whole)
	case is("string"):
		f.kind = protoreflect.StringKind
	case whole.Unsigned[s]:
		f.kind = protoreflect.Uint64Kind
	case is("integer"):
		f.kind = protoreflect.Int64Kind
	case is("number"):
		f.kind = protoreflect.DoubleKind
	case is("boolean"):
		f.kind = protoreflect.BoolKind
	default:
		f.kind = protoreflect.MessageKind
	}
	return err
}

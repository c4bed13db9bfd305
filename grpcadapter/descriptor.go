package grpcadapter

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/mcplint/mcplint/internal/serve"
	"github.com/mcplint/mcplint/internal/serve/tags"
)

const (
	anyJSONFile = "google/protobuf/struct.proto"
	anyJSONType = "google.protobuf.Value"
)

// A service is a checked set of methods.
type service[V any] struct {
	name    protoreflect.FullName
	version string
	methods []Method[V]
	file    protoreflect.FileDescriptor
}

func newService[V any](cfg *Config[V], methods []Method[V]) (*service[V], error) {
	s := &service[V]{name: protoreflect.FullName(tags.ServiceName(cfg.Name, cfg.Version)), version: cfg.Version, methods: slices.Clone(methods)}
	if err := serve.CheckAll(cfg.Name, cfg.Version, s.operations()); err != nil {
		return nil, err
	}
	var err error
	s.file, err = protodesc.NewFile(s.describe(), protoregistry.GlobalFiles)
	return s, err
}

func (s *service[V]) operations() (ops []*serve.Operation[V]) {
	for i := range s.methods {
		ops = append(ops, &s.methods[i].op)
	}
	return ops
}

func (s *service[V]) describe() *descriptorpb.FileDescriptorProto {
	pkg := string(s.name.Parent())
	described := &descriptorpb.ServiceDescriptorProto{Name: new(string(s.name.Name()))}
	file := &descriptorpb.FileDescriptorProto{
		Name: new(strings.ReplaceAll(pkg, ".", "/") + "/service.proto"), Package: &pkg, Syntax: new("proto3"),
		Service: []*descriptorpb.ServiceDescriptorProto{described},
	}
	if s.usesAnyJSON() {
		file.Dependency = []string{anyJSONFile}
	}
	for _, m := range s.methods {
		method := &descriptorpb.MethodDescriptorProto{Name: new(m.name()), InputType: new("." + pkg + "." + m.request.name), OutputType: new("." + pkg + "." + m.response.name)}
		if m.op.Spec.ReadOnly {
			method.Options = &descriptorpb.MethodOptions{IdempotencyLevel: descriptorpb.MethodOptions_NO_SIDE_EFFECTS.Enum()}
		}
		described.Method = append(described.Method, method)
		file.MessageType = append(file.MessageType, m.request.describe("."+pkg), m.response.describe("."+pkg))
	}
	return file
}

func (s *service[V]) usesAnyJSON() bool {
	return slices.ContainsFunc(s.methods, func(m Method[V]) bool { return m.request.usesAnyJSON() || m.response.usesAnyJSON() })
}

func (m *message) usesAnyJSON() bool {
	return m != nil && slices.ContainsFunc(m.fields, func(f *field) bool { return f.isAnyJSON() || f.message.usesAnyJSON() })
}

// isOptional holds for every single scalar, so that a zero is told from a field that is left out, as in JSON.
func (f *field) isOptional() bool { return !f.isList && !f.isMap && f.kind != protoreflect.MessageKind }

func (m *message) describe(scope string) *descriptorpb.DescriptorProto {
	described, scope := &descriptorpb.DescriptorProto{Name: &m.name}, scope+"."+m.name
	for _, f := range m.fields {
		out := plainField(f.protoName(), tags.FieldNumber(f.name), f.kind)
		if f.message != nil {
			out.TypeName, described.NestedType = new(scope+"."+f.message.name), append(described.NestedType, f.message.describe(scope))
		} else if f.isAnyJSON() {
			out.TypeName = new("." + anyJSONType)
		}
		switch {
		case f.isMap:
			entry := entryOf(f, out)
			out = plainField(f.protoName(), tags.FieldNumber(f.name), protoreflect.MessageKind)
			out.TypeName, described.NestedType = new(scope+"."+entry.GetName()), append(described.NestedType, entry)
			fallthrough
		case f.isList:
			out.Label = descriptorpb.FieldDescriptorProto_LABEL_REPEATED.Enum()
		case f.isOptional():
			out.Proto3Optional, out.OneofIndex = new(true), new(int32(len(described.OneofDecl)))
			described.OneofDecl = append(described.OneofDecl, &descriptorpb.OneofDescriptorProto{Name: new("_" + f.protoName())})
		}
		out.JsonName, described.Field = &f.name, append(described.Field, out)
	}
	return described
}

func plainField(name string, number int32, kind protoreflect.Kind) *descriptorpb.FieldDescriptorProto {
	return &descriptorpb.FieldDescriptorProto{
		Name: &name, JsonName: &name, Number: &number,
		Type: descriptorpb.FieldDescriptorProto_Type(kind).Enum(), Label: descriptorpb.FieldDescriptorProto_LABEL_OPTIONAL.Enum(),
	}
}

// entryOf returns the message by which protobuf spells a map.
func entryOf(f *field, each *descriptorpb.FieldDescriptorProto) *descriptorpb.DescriptorProto {
	value := plainField("value", 2, f.kind)
	value.TypeName = each.TypeName
	return &descriptorpb.DescriptorProto{
		Name:    new(tags.ProtoName(f.protoName()) + "Entry"),
		Field:   []*descriptorpb.FieldDescriptorProto{plainField("key", 1, protoreflect.StringKind), value},
		Options: &descriptorpb.MessageOptions{MapEntry: new(true)},
	}
}

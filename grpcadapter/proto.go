package grpcadapter

import (
	"fmt"
	"strings"

	"github.com/mcplint/mcplint/internal/serve"
	"github.com/mcplint/mcplint/internal/serve/tags"
)

// Proto returns the .proto file of what [NewHandler] serves, to generate clients from. Of cfg it needs only Name and Version.
func Proto[V any](cfg Config[V], methods ...Method[V]) (string, error) {
	s, err := newService(&cfg, methods)
	if err != nil {
		return "", serve.Prefixed(packageName, err)
	}
	out := new(protoText)
	out.line("// Code generated from the contracts of version %s. DO NOT EDIT.\n", s.version)
	out.line("syntax = \"proto3\";\n\npackage %s;\n", s.name.Parent())
	if s.usesAnyJSON() {
		out.line("import %q;\n", anyJSONFile)
	}
	out.block("service "+string(s.name.Name()), func() {
		for _, m := range s.methods {
			options := ";"
			if m.op.Spec.ReadOnly {
				options = " { option idempotency_level = NO_SIDE_EFFECTS; }"
			}
			out.comment(m.op.Spec.Description)
			out.line("rpc %s(%s) returns (%s)%s", m.name(), m.request.name, m.response.name, options)
		}
	})
	for _, m := range s.methods {
		for _, each := range []*message{m.request, m.response} {
			out.line("")
			out.message(each)
		}
	}
	return out.String(), nil
}

type protoText struct {
	strings.Builder
	depth int
}

func (t *protoText) line(format string, args ...any) {
	fmt.Fprintf(t, strings.Repeat("  ", t.depth)+format+"\n", args...)
}

func (t *protoText) comment(text string) {
	for line := range strings.Lines(text) {
		t.line("// %s", strings.Join(strings.Fields(line), " "))
	}
}

func (t *protoText) block(head string, body func()) {
	t.line("%s {", head)
	t.depth++
	body()
	t.depth--
	t.line("}")
}

func (t *protoText) message(m *message) {
	t.block("message "+m.name, func() {
		for _, f := range m.fields {
			if t.comment(f.comment); f.isRequired && !f.isNullable && f.isOptional() {
				t.comment("Required.")
			}
			t.line("%s %s = %d [json_name = %q];", f.spellType(), f.protoName(), tags.FieldNumber(f.name), f.name)
			if f.message != nil {
				t.message(f.message)
			}
		}
	})
}

func (f *field) spellType() string {
	name := f.kind.String()
	if f.message != nil {
		name = f.message.name
	} else if f.isAnyJSON() {
		name = "." + anyJSONType
	}
	switch {
	case f.isList:
		return "repeated " + name
	case f.isMap:
		return "map<string, " + name + ">"
	case f.isOptional():
		return "optional " + name
	}
	return name
}

package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Reflector holds the settings of invopop's type of that name.
type Reflector struct {
	Anonymous, AllowAdditionalProperties, RequiredFromJSONSchemaTags, DoNotReference, ExpandedStruct bool

	nameTag          string
	mapper, keyNamer *flow.Value // nil if not set
	comments         bool        // descriptions may come from elsewhere than tags
}

// Reflect returns the schema that invopop's reflector makes for a type. It
// calls the program's own hooks, so the machine must be running.
func (r *Reader) Reflect(t *summary.Type, settings Reflector, pos summary.Position) *Node {
	in := &reflection{Reader: r, Reflector: settings, defs: NewObject(pos), at: &Field{Pos: pos}}
	t = t.Deref()
	n := in.schema(t)
	if def := in.defs.Get(t.Name); settings.ExpandedStruct && def != nil {
		n = def
		in.defs.Delete(t.Name)
	}
	if n.Kind != Object {
		return n
	}
	if !settings.Anonymous {
		n.Set("$id", unknown())
	}
	n.Set("$schema", NewString("https://json-schema.org/draft/2020-12/schema"))
	if !settings.DoNotReference && !in.defs.Empty() {
		n.Set("$defs", in.defs)
	}
	for _, empty := range in.empty {
		if empty.Empty() {
			empty.Kind, empty.Text = Bool, "true"
		}
	}
	return n
}

// A reflection is one run of a Reflector.
type reflection struct {
	*Reader
	Reflector
	defs   *Node
	at     *Field // the one being described
	active []string
	empty  []*Node // schemas that are sent as true unless a tag adds to them
	nodes  int
}

func (in *reflection) schema(t *summary.Type) *Node {
	t = pointee(t)
	pos := in.at.Pos
	if in.nodes++; in.nodes > maxNodes || len(in.active) > maxDepth {
		return &Node{Kind: Unknown, Pos: pos}
	}
	if ref := in.reference(t); ref != nil {
		return ref
	}
	if in.valueMethod(t, "JSONSchemaAlias") {
		if alias := flow.DynamicType(in.callMethod(t, "JSONSchemaAlias")); alias != nil {
			return in.schema(alias)
		}
		return &Node{Kind: Unknown, Pos: pos}
	}
	if in.mapper != nil {
		if mapped := in.Machine.Call(in.mapper, &flow.Value{Kind: flow.Mirror, Type: t}); !mapped.IsNil() {
			return in.hooked(mapped)
		}
	}
	var n *Node
	switch {
	case in.valueMethod(t, "JSONSchema"):
		n = in.define(t, in.hooked(in.callMethod(t, "JSONSchema")))
	case in.valueMethod(t, "EnumDescriptor"):
		return NewObject(pos).Set("oneOf", newArray(OfType("string", pos), OfType("integer", pos)))
	case slices.Contains(in.active, identity(t)):
		return (&Node{Kind: Unknown, Pos: pos}).Fail(Fault{
			Kind: TypeRejected, Field: in.at.orNil(), Remedy: "write this schema by hand, with $ref",
			Problem: fmt.Sprintf("type %s contains itself, so a reflector that inlines types overflows the stack at start-up", t),
		})
	default:
		if t.Pkg != "" {
			in.active = append(in.active, identity(t))
			defer func() { in.active = in.active[:len(in.active)-1] }()
		}
		n = in.byKind(t)
		if in.valueMethod(t, "JSONSchemaExtend") || in.valueMethod(t, "JSONSchemaProperty") || in.valueMethod(t, "GetFieldDocString") {
			*n = Node{Kind: Unknown, Pos: pos}
		}
	}
	return cmp.Or(in.reference(t), n)
}

// hooked reads a schema that the program's own code made.
func (in *reflection) hooked(v *flow.Value) *Node {
	n := in.Read(in.Machine.Here(), v, in.at.Pos)
	if n.Maybe {
		return &Node{Kind: Unknown, Pos: in.at.Pos}
	}
	if n.Kind == Bool && n.Text == "true" {
		in.empty = append(in.empty, expand(n))
	}
	return n
}

func (in *reflection) valueMethod(t *summary.Type, name string) bool {
	method := in.method(t, name)
	return method != nil && !method.Pointer
}

func (in *reflection) callMethod(t *summary.Type, name string) *flow.Value {
	return in.Machine.CallMethod(&flow.Value{Kind: flow.Box, Type: t, Args: []*flow.Value{flow.Nil()}}, name)
}

func (in *reflection) define(t *summary.Type, n *Node) *Node {
	if t.Pkg != "" {
		in.defs.Set(t.Name, n)
		in.defs.Open = in.defs.Open || len(t.Args()) > 0 // the name then has the arguments in it
	}
	return n
}

func (in *reflection) reference(t *summary.Type) *Node {
	if in.DoNotReference || t.Pkg == "" || in.defs.Get(t.Name) == nil {
		return nil
	}
	return NewObject(in.at.Pos).Set("$ref", NewString("#/$defs/"+t.Name))
}

var stringFormats = map[string]string{"time.Time": "date-time", "net/url.URL": "uri", "net.IP": "ipv4"}

func (in *reflection) byKind(t *summary.Type) *Node {
	pos := in.at.Pos
	switch {
	case stringFormats[t.ID] != "":
		return OfType("string", pos).Set("format", NewString(stringFormats[t.ID]))
	case t.Kind == summary.Interface || t.ID == "encoding/json.RawMessage":
		in.empty = append(in.empty, NewObject(pos))
		return in.empty[len(in.empty)-1]
	case scalarTypes[t.Kind] != "":
		return OfType(scalarTypes[t.Kind], pos)
	case isBytes(t):
		return in.define(t, OfType("string", pos).Set("contentEncoding", NewString("base64")))
	case t.Kind == summary.Slice || t.Kind == summary.Array:
		n := in.define(t, OfType("array", pos))
		if t.Kind == summary.Array {
			n.Set("minItems", newInt(t.Len)).Set("maxItems", newInt(t.Len))
		}
		return n.Set("items", in.schema(t.Elem()))
	case t.Kind == summary.Map:
		n := in.define(t, OfType("object", pos))
		if t.Key().Kind == summary.Int && strings.HasPrefix(t.Key().Basic, "int") {
			n.Set("patternProperties", NewObject(pos).Set("^[0-9]+$", in.schema(t.Elem()))).Set("additionalProperties", newBool(false))
		} else if t.Elem().Kind != summary.Interface {
			n.Set("additionalProperties", in.schema(t.Elem()))
		}
		return n
	case t.Kind == summary.Struct:
		return in.object(t)
	case t.Kind == summary.TypeParam:
		return &Node{Kind: Unknown, Pos: pos}
	}
	return (&Node{Kind: Unknown, Pos: pos}).Fail(Fault{
		Kind: TypeRejected, Field: in.at.orNil(), Remedy: `hide the field with json:"-"`,
		Problem: fmt.Sprintf("type %s has no JSON form, so the reflector panics at start-up", t),
	})
}

func (in *reflection) object(t *summary.Type) *Node {
	outer := in.at
	defer func() { in.at = outer }()
	n := in.define(t, OfType("object", outer.Pos).Set("properties", NewObject(outer.Pos)))
	if !in.AllowAdditionalProperties {
		n.Set("additionalProperties", newBool(false))
	}
	if in.comments {
		n.Set("description", unknown())
	}
	nameTag := func(f *Field) []string { return strings.Split(f.Tag.Get(cmp.Or(in.nameTag, "json")), ",") }
	hidden := func(f *Field) bool { return nameTag(f)[0] == "-" || strings.Split(f.Tag.Get(schemaKey), ",")[0] == "-" }
	inlined := func(f *Field) bool {
		return f.embedsStruct() && nameTag(f)[0] == "" || slices.Contains(nameTag(f)[1:], "inline")
	}
	fields, all := in.flatten(t, func(f *Field) bool { return !hidden(f) && inlined(f) })
	for _, f := range fields {
		if hidden(f) || inlined(f) || !f.exported && !f.embedded {
			all = all && (hidden(f) || !inlined(f) || f.embedded)
			continue
		}
		name := flow.NewString(cmp.Or(nameTag(f)[0], f.GoName()))
		if in.keyNamer != nil {
			name = in.Machine.Call(in.keyNamer, name)
		}
		var known bool
		if f.Name, known = name.Str(); !known {
			all = false
			continue
		}
		f.Pos, in.at = cmp.Or(f.Pos, outer.Pos), f
		in.addProperty(n, f, nameTag(f)[1:])
	}
	if n.Get("properties").Open = !all; !all {
		n.Set("required", cmp.Or(n.Get("required"), newArray())).Get("required").Open = true
		n.Open = in.foreign(t) // it may have a JSONSchema method
	}
	return n
}

func (in *reflection) addProperty(parent *Node, f *Field, nameOptions []string) {
	property := in.schema(f.Type)
	recent := atLeast(in.Requires[invopopModule], "v0.14.0")
	if property.Kind == Object {
		if recent && f.HasOption("string") && (property.HasType("integer") || property.HasType("number") || property.HasType("boolean")) {
			property.Set("type", NewString("string"))
		}
		applyOptions(property, parent, f)
		if in.comments && property.Lacks("description") {
			property.Set("description", unknown())
		}
	}
	flags := strings.Split(f.Tag.Get(schemaKey), ",")
	if slices.Contains(flags, "nullable") {
		property = NewObject(f.Pos).Set("oneOf", newArray(property, OfType("null", f.Pos)))
	}
	property.Field = f
	parent.Get("properties").Set(f.Name, property)
	optional := slices.Contains(nameOptions, "omitempty") || recent && slices.Contains(nameOptions, "omitzero")
	stated, implied := slices.Contains(flags, "required"), !in.RequiredFromJSONSchemaTags && !optional
	if f.NeedsOmitEmpty = implied && !stated && in.nameTag == ""; (stated || implied) && parent.Required(f.Name) == nil {
		parent.add("required", &Node{Kind: String, Text: f.Name, Pos: f.Pos, Field: f})
	}
}

package infer

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

// Model returns what stands in for a function that makes or copies schemas, or nil.
func (r *Reader) Model(sym *flow.Symbol) flow.Model {
	switch {
	case sym.Body != nil:
		return nil
	case sym.Pkg == googlePackage || strings.HasSuffix(sym.Pkg, "/go-sdk/jsonschema"):
		return map[string]flow.Model{"For": r.modelFor, "ForType": r.modelFor, "CloneSchemas": r.modelClone}[sym.Name]
	case sym.Pkg == invopopModule:
		return map[string]flow.Model{"Reflect": r.modelReflect, "ReflectFromType": r.modelReflect, "NewProperties": newOrderedMap}[sym.Name]
	case strings.HasSuffix(sym.Pkg, "ordered-map/v2"):
		return orderedMapModels[sym.Name]
	case sym.ID == "reflect.Type.Kind":
		return kindOf
	case sym.Name == "Unmarshal" && sym.Recv == "" || sym.Name == "UnmarshalJSON" || sym.Name == "Decode" && sym.Recv == "Decoder":
		return r.modelUnmarshal
	}
	return nil
}

// resultType returns the struct that the first result of a call points to.
func resultType(c *flow.Call) *summary.Type { return c.Sig.TypeOf(c.Sig.Results[0]).Deref() }

func (r *Reader) modelFor(m *flow.Machine, c *flow.Call) *flow.Value {
	var t *summary.Type
	options := c.Arg(0)
	if len(c.TypeArgs) > 0 {
		t = c.TypeArgs[0]
	} else if options = c.Arg(1); c.Arg(0).Unbox().Kind == flow.Mirror {
		t = c.Arg(0).Unbox().Type
	}
	d := Dialect{Version: r.Requires[schema.Module], Outcome: "jsonschema." + c.Name + " fails", overrides: map[string]*schema.Node{}}
	if c.Pkg != googlePackage {
		d.Version = Vendored
	}
	var known bool
	d.SkipInvalid, known = c.Field(options, "IgnoreInvalidTypes").Truth()
	entries, complete := c.Entries(c.Field(options, "TypeSchemas"))
	for _, entry := range entries {
		key := flow.DynamicType(entry.Key)
		if entry.Key.Unbox().Kind == flow.Mirror {
			key = entry.Key.Unbox().Type
		}
		if complete = complete && key != nil; complete {
			d.overrides[identity(key)] = r.Read(c.Site, entry.Value, c.Pos())
		}
	}
	if t == nil || !known || !complete || c.Sig == nil {
		return nil
	}
	m.Keep()
	return flow.NewTuple(r.placeStruct(r.Infer(t, d, c.Pos()), resultType(c)), flow.Nil())
}

func (r *Reader) modelClone(_ *flow.Machine, c *flow.Call) *flow.Value {
	if c.Receiver().IsNil() || c.Sig == nil {
		return nil
	}
	return r.placeStruct(r.Read(c.Site, c.Receiver(), c.Pos()), resultType(c))
}

func (r *Reader) modelReflect(m *flow.Machine, c *flow.Call) *flow.Value {
	t := flow.DynamicType(c.Arg(0))
	if arg := c.Arg(0).Unbox(); arg.Kind == flow.Mirror {
		t = arg.Type
	} else if c.Name == "ReflectFromType" {
		return nil
	}
	field := func(name string) *flow.Value { return c.Field(c.Receiver(), name) }
	hook := func(name string) *flow.Value {
		if field(name).IsNil() {
			return nil
		}
		return field(name)
	}
	settings := Reflector{mapper: hook("Mapper"), keyNamer: hook("KeyNamer"), comments: cmp.Or(hook("CommentMap"), hook("LookupComment")) != nil}
	var known bool
	settings.nameTag, known = field("FieldNameTag").Str()
	for name, flag := range map[string]*bool{
		"Anonymous": &settings.Anonymous, "AllowAdditionalProperties": &settings.AllowAdditionalProperties,
		"RequiredFromJSONSchemaTags": &settings.RequiredFromJSONSchemaTags,
		"DoNotReference":             &settings.DoNotReference, "ExpandedStruct": &settings.ExpandedStruct,
	} {
		value, ok := field(name).Truth()
		*flag, known = value, known && ok
	}
	anchors, _ := field("AssignAnchor").Truth()
	if t == nil || !known || anchors || c.Sig == nil || cmp.Or(hook("Lookup"), hook("Namer"), hook("AdditionalFields"), hook("IgnoredTypes")) != nil {
		return nil
	}
	m.Keep()
	return r.placeStruct(r.Reflect(t, settings, c.Pos()), resultType(c))
}

var reflectKinds = map[summary.Kind]reflect.Kind{
	summary.Bool: reflect.Bool, summary.String: reflect.String, summary.Pointer: reflect.Pointer, summary.Slice: reflect.Slice,
	summary.Array: reflect.Array, summary.Map: reflect.Map, summary.Chan: reflect.Chan, summary.Struct: reflect.Struct,
	summary.Interface: reflect.Interface, summary.Signature: reflect.Func,
}

// kindOf lets a reflector's Mapper tell types apart.
func kindOf(_ *flow.Machine, c *flow.Call) *flow.Value {
	mirror := c.Args[0].Unbox()
	if mirror.Kind != flow.Mirror {
		return nil
	}
	kind, ok := reflectKinds[mirror.Type.Kind]
	for number := reflect.Int; !ok && number <= reflect.Float64; number++ {
		kind, ok = number, number.String() == mirror.Type.Basic
	}
	if !ok {
		return nil
	}
	return &flow.Value{Kind: flow.Int, Int: int64(kind)}
}

// modelUnmarshal follows a schema through JSON text, into a schema struct or a map.
func (r *Reader) modelUnmarshal(m *flow.Machine, c *flow.Call) *flow.Value {
	target, fromJSON := c.Args[len(c.Args)-1].Unbox(), isJSONPackage(c.Pkg) && c.Name == "Unmarshal"
	if c.Name == "UnmarshalJSON" {
		target, fromJSON = c.Receiver(), true
	}
	if target.Kind != flow.Pointer || target.Obj.Type == nil || c.Arg(0).Has(flow.FromInput|flow.FromRequest) {
		return m.Default(c)
	}
	t := target.Obj.Type
	isStruct := isSchemaType(t.Deref()) || r.Marshal(t.Deref(), schema.NewObject(c.Pos()))
	n := &schema.Node{Kind: schema.Unknown, Pos: c.Pos()}
	if fromJSON && (isStruct || t.ID == "any" || t.ID == goTypes[schema.Object]) {
		n = r.ReadRaw(c.Site, c.Arg(0), c.Pos())
	}
	switch {
	case isStruct && t.Kind == summary.Pointer:
		m.Set(target.Obj, r.placeStruct(n, t.Deref()))
	case isStruct:
		placed := r.placeStruct(n, t)
		m.Set(target.Obj, m.Here().Deref(placed))
	case fromJSON && r.decodeConstant(c, target):
		return flow.Nil()
	case n.Get("type") == nil && n.Get("properties") == nil && n.Get("$ref") == nil:
		return m.Default(c)
	case t.ID == "any":
		m.Set(target.Obj, r.placeAny(n))
	default:
		m.Set(target.Obj, r.placePlain(n))
	}
	return nil
}

package infer

import (
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

// A schema that a library makes is put in the machine's memory as the structs
// or maps that the program would get. The program's own code can then patch it,
// copy it or take it apart, and reading the result needs no special case.

// originField names the pretend field that ties a struct to the node it was made from.
const originField = "origin"

// placeStruct returns a pointer to a new struct of type t that holds the schema n.
func (r *Reader) placeStruct(n *schema.Node, t *summary.Type) *flow.Value {
	m := r.Machine
	o := m.NewVariable(t)
	if n.Kind != schema.Object && n.Kind != schema.Bool {
		m.Set(o, r.note(m.Unknown(t, "a schema", 0), &schema.Node{Kind: schema.Unknown, Pos: n.Pos, Field: n.Field, OwnFaults: n.OwnFaults}))
		return o.Pointer()
	}
	if n.Open {
		m.Set(o, m.Unknown(t, "a schema", 0))
	}
	r.origins = append(r.origins, n)
	m.Set(o.Child(originField), &flow.Value{Kind: flow.Int, Int: int64(len(r.origins) - 1)})
	var extra *flow.Value
	for _, member := range n.Members {
		if field, value := r.placeKeyword(member, t); value != nil {
			m.Set(o.Child(field), value)
			continue
		}
		if extra == nil {
			extra = m.NewMap(nil)
		}
		m.SetEntry(extra, flow.NewString(member.Name), r.placeAny(member.Value))
	}
	if n.Kind == schema.Object && n.Empty() && extra == nil {
		extra = m.NewMap(nil) // it keeps invopop from sending true
	}
	switch {
	case extra == nil:
	case t.Pkg == invopopModule:
		m.Set(o.Child("Extras"), extra)
	default:
		m.Set(o.Child("Extra"), extra)
	}
	return o.Pointer()
}

// placeKeyword returns the field of t that holds a keyword, and its value, or nil if there is none.
func (r *Reader) placeKeyword(member schema.Member, t *summary.Type) (string, *flow.Value) {
	keyword, n, invopop := member.Name, member.Value, t.Pkg == invopopModule
	if keyword == "" {
		return "", nil
	}
	bare := strings.TrimPrefix(keyword, "$")
	field := strings.ToUpper(bare[:min(1, len(bare))]) + bare[min(1, len(bare)):]
	nested := func(n *schema.Node) *flow.Value {
		if !isSchemaType(t) {
			return r.placeAny(n)
		}
		return r.placeStruct(n, t)
	}
	switch shape := schema.Shapes[keyword]; {
	case keyword == "$id":
		return "ID", r.placeValue(n, nil)
	case keyword == "$schema" && invopop:
		return "Version", r.placeValue(n, nil)
	case keyword == "type" && n.Kind == schema.Array:
		return "Types", r.placeValue(n, r.placePlain)
	case keyword == "type" || shape == schema.StringValue || shape == schema.StringList || shape == schema.BoolValue:
		return field, r.placeValue(n, r.placePlain)
	case keyword == "default" && !invopop && n.Known():
		return field, flow.NewString(n.String())
	case keyword == "default" && invopop:
		return field, r.placeAny(n)
	case shape == schema.OneSchema && n.Kind != schema.Array:
		return field, nested(n)
	case keyword == "$defs" && invopop:
		return "Definitions", r.placeValue(n, nested)
	case shape == schema.SchemaMap || shape == schema.SchemaList:
		return field, r.placeValue(n, nested)
	case shape == schema.ValueList:
		return field, r.placeValue(n, r.placeAny)
	case shape == schema.NumberValue && n.Kind == schema.Number:
		return field, r.Machine.PointerTo(r.placePlain(n))
	}
	return "", nil
}

func (r *Reader) placePlain(n *schema.Node) *flow.Value { return r.placeValue(n, r.placeAny) }

// goTypes are the types that encoding/json decodes into an interface.
var goTypes = map[schema.Kind]string{schema.Bool: "bool", schema.Number: "float64", schema.String: "string", schema.Array: "[]any", schema.Object: "map[string]any"}

// placeAny returns n as encoding/json decodes it into an interface.
func (r *Reader) placeAny(n *schema.Node) *flow.Value {
	v := r.placePlain(n)
	if t := r.typeByID(goTypes[n.Kind]); t != nil {
		return &flow.Value{Kind: flow.Box, Type: t, Args: []*flow.Value{v}}
	}
	return v // no code names the type, so none asserts it
}

// placeValue returns n as a scalar, slice or map, whose parts come from place.
func (r *Reader) placeValue(n *schema.Node, place func(*schema.Node) *flow.Value) *flow.Value {
	m := r.Machine
	var v *flow.Value
	switch {
	case n.Kind == schema.Null:
		return flow.Nil()
	case n.Kind == schema.Bool:
		v = flow.NewBool(n.Text == "true")
	case n.Kind == schema.Number:
		v = &flow.Value{Kind: flow.Float, Text: n.Text}
		if i, err := strconv.ParseInt(n.Text, 10, 64); err == nil {
			v = &flow.Value{Kind: flow.Int, Int: i}
		}
	case n.Kind == schema.String:
		v = flow.NewString(n.Text)
	case n.Kind == schema.Array && place != nil:
		items := make([]*flow.Value, len(n.Items))
		for i, item := range n.Items {
			items[i] = place(item)
		}
		if v = flow.NewList(items...); n.Open {
			v = m.Append(m.Unknown(nil, "more items", 0), items...)
		}
	case n.Kind == schema.Object && place != nil:
		v = m.NewMap(nil)
		for _, member := range n.Members {
			m.SetEntry(v, flow.NewString(member.Name), place(member.Value))
		}
		if n.Open {
			m.SetEntry(v, m.Unknown(nil, "more names", 0), m.Unknown(nil, "a schema", 0))
		}
	default:
		v = m.Unknown(nil, "part of a schema", 0)
	}
	return r.note(v, n)
}

func (r *Reader) note(v *flow.Value, n *schema.Node) *flow.Value {
	if r.placed == nil {
		r.placed = map[*flow.Value]*schema.Node{}
	}
	r.placed[v] = n
	return v
}

// typeByID returns a type that some own package mentions, or nil.
func (r *Reader) typeByID(id string) *summary.Type {
	if r.types == nil {
		r.types = map[string]*summary.Type{}
		for _, p := range r.Packages {
			for _, t := range p.Types {
				if t.Pkg == "" && t.Kind != summary.Invalid {
					r.types[t.ID] = t
				}
			}
		}
	}
	return r.types[id]
}

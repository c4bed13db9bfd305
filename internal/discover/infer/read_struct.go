package infer

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

// isSchemaType reports whether t is a library's Schema struct. The first SDK releases had their own copy.
func isSchemaType(t *summary.Type) bool {
	return t != nil && t.Name == "Schema" && (t.Pkg == googlePackage || t.Pkg == invopopModule || strings.HasSuffix(t.Pkg, "/go-sdk/jsonschema"))
}

// keywordsOfFields lists the fields of schema structs whose keyword is not their name in lower camel case.
var keywordsOfFields = map[string]string{
	"ID": "$id", "Schema": "$schema", "Version": "$schema", "Ref": "$ref", "Comment": "$comment", "Comments": "$comment",
	"Defs": "$defs", "Anchor": "$anchor", "DynamicAnchor": "$dynamicAnchor", "DynamicRef": "$dynamicRef", "Vocabulary": "$vocabulary",
	"Types": "type", "ItemsArray": "items", "DependencySchemas": "dependencies", "DependencyStrings": "dependencies",
}

// extraFields hold the keywords that a schema struct has no field for.
var extraFields = []string{"Extra", "Extras", "AdditionalFields"}

func keywordOf(t *summary.Type, field string) string {
	if field == "Definitions" && t.Pkg == invopopModule {
		return "$defs"
	}
	if keyword, ok := keywordsOfFields[field]; ok {
		return keyword
	}
	return strings.ToLower(field[:1]) + field[1:]
}

func (r *reading) structure(at flow.Site, v *flow.Value, t *summary.Type, pos summary.Position) *schema.Node {
	switch {
	case t == nil || t.Kind != summary.Struct:
		if t != nil && t.Kind == summary.Array {
			return r.list(at, v, t, pos)
		}
		return schema.NewUnknown()
	case r.foreign(t):
		return r.schemaStruct(at, v, t, pos)
	}
	fields, all := r.Fields(t)
	n := &schema.Node{Kind: schema.Object, Pos: pos, Open: !all}
	for _, f := range fields {
		value := at.Field(v, f.Path...)
		member := r.value(at, value, f.Type, pos)
		indirect := f.Type.Kind == summary.Pointer || f.Type.Kind == summary.Interface
		if f.Optional() && (value.IsNil() && f.Type.Kind != summary.Struct || member.Empty() && !indirect && f.Type.Kind != summary.Struct) {
			continue
		}
		n.Set(f.Name, member)
	}
	return n
}

// schemaStruct reads a struct of a schema library or of an SDK.
func (r *reading) schemaStruct(at flow.Site, v *flow.Value, t *summary.Type, pos summary.Position) *schema.Node {
	n := &schema.Node{Kind: schema.Object, Pos: pos, Open: partlyUnknown(at, v, 0)}
	var origin *schema.Node
	plain := true // no field is set, not even to something empty
	for _, field := range at.Fields(v) {
		name := field.Key.Text
		switch {
		case field.Value.IsNil() || name == "PropertyOrder":
		case name == originField:
			if field.Value.Kind == flow.Int {
				origin = r.origins[field.Value.Int]
			}
		case slices.Contains(extraFields, name):
			plain = false
			extra := r.value(at, field.Value, nil, pos)
			n.Open = n.Open || extra.Open || extra.Kind == schema.Unknown
			for _, member := range extra.Members {
				n.Set(member.Name, member.Value)
			}
		default:
			r.keyword(at, n, t, name, field.Value)
		}
	}
	switch {
	case !isSchemaType(t):
		if !r.Marshal(t, n) {
			return schema.NewUnknown()
		}
	case n.Empty() && (plain || t.Pkg != invopopModule):
		n.Kind, n.Text = schema.Bool, "true"
	case t.Pkg != invopopModule && !n.Open && len(n.Members) == 1 && n.Get("not").Is(schema.Bool) && n.Get("not").Text == "true":
		n.Kind, n.Text, n.Members = schema.Bool, "false", nil
	}
	n.Literal = t.Pkg == googlePackage && origin == nil
	n.Identity = r.number(v.Obj)
	if origin != nil {
		n.Inherit(origin)
		if origin.Kind == schema.Bool && origin.Text == "false" {
			n.Kind, n.Text, n.Members = schema.Bool, "false", nil
		}
	}
	return n
}

// keyword adds one field of a schema struct to n.
func (r *reading) keyword(at flow.Site, n *schema.Node, t *summary.Type, field string, v *flow.Value) {
	keyword := keywordOf(t, field)
	var as *summary.Type
	switch {
	case field == "Default" && t.Pkg != invopopModule:
		as = rawMessage
	case t.Pkg == invopopModule && schema.Shapes[keyword] == schema.NumberValue:
		as = &summary.Type{ID: "encoding/json.Number"}
		if v.Kind == flow.Pointer {
			as = nil
		}
	}
	value := r.value(at, v, as, n.Pos)
	kept := as == rawMessage || slices.ContainsFunc(v.Options(at.Cond), func(alt flow.Alt) bool {
		return alt.Value.Kind == flow.Pointer || alt.Value.Kind == flow.Box
	})
	if keyword == "properties" {
		kept = !isSchemaType(t) || t.Pkg == invopopModule || t.Pkg == googlePackage && r.KeepsEmptyProperties()
	}
	if value.Empty() && !kept && (as == nil || value.Kind != schema.Number) {
		return
	}
	if other := n.Get(keyword); other != nil && keyword != "dependencies" && isSchemaType(t) && certain(other) && certain(value) {
		n.Fail(schema.Fault{
			Kind: schema.Unmarshalable, Pos: value.Pos, Remedy: "set only one of them",
			Problem: "the schema sets " + field + " and another field for the keyword \"" + keyword + "\", which jsonschema-go will not marshal",
		})
	}
	n.Set(keyword, value)
}

// KeepsEmptyProperties reports whether jsonschema-go sends a Properties map that is empty.
func (r *Reader) KeepsEmptyProperties() bool { return atLeast(r.Requires[schema.Module], "v0.4.0") }

func certain(n *schema.Node) bool { return n.Kind != schema.Unknown && !n.Maybe }

// partlyUnknown reports whether a struct started as a copy of one that is not known.
func partlyUnknown(at flow.Site, v *flow.Value, depth int) bool {
	return slices.ContainsFunc(at.Whole(v).Leaves(), func(base *flow.Value) bool {
		return base.Symbolic() || base.Kind == flow.Struct && (depth > maxDepth || partlyUnknown(at, base, depth+1))
	})
}

func base64Text(bytes string) string { return base64.StdEncoding.EncodeToString([]byte(bytes)) }

// number returns the same number each time that it is given one struct.
func (r *Reader) number(o *flow.Object) int {
	if r.structs == nil {
		r.structs = map[*flow.Object]int{nil: 0}
	}
	if _, known := r.structs[o]; !known {
		r.structs[o] = len(r.structs)
	}
	return r.structs[o]
}

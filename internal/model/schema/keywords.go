package schema

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/words"
)

// A Shape is what JSON Schema asks of a keyword's value.
type Shape uint8

// The shapes.
const (
	AnyValue   Shape = iota // also of a keyword that the standard does not have
	OneSchema               // for "items", older drafts allow a list too
	SchemaMap               // an object of schemas
	SchemaList              // an array of schemas
	StringValue
	StringList
	NumberValue
	BoolValue
	ValueList
)

// Shapes holds that of each keyword.
var Shapes = words.Index(map[Shape]string{
	OneSchema: `items additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties
		propertyNames not if then else contentSchema`,
	SchemaMap:   "properties patternProperties dependentSchemas $defs definitions",
	SchemaList:  "anyOf oneOf allOf prefixItems",
	StringValue: "title description pattern format $ref $id $schema $anchor contentEncoding",
	StringList:  "required",
	NumberValue: `minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
		minLength maxLength minItems maxItems minProperties maxProperties`,
	BoolValue: "uniqueItems readOnly writeOnly deprecated",
	ValueList: "enum examples",
})

// Types returns the JSON types that a schema names, and whether that is certain.
// There are none if it has no "type".
func (n *Node) Types() (types []string, known bool) {
	keyword := n.Get("type")
	switch {
	case keyword == nil:
		return nil, n.Lacks("type") || n.Is(Bool)
	case keyword.Kind == String:
		return []string{keyword.Text}, !keyword.Maybe
	}
	known = keyword.Kind == Array && !keyword.Open && !keyword.Maybe
	for _, item := range keyword.Items {
		known = known && item.Kind == String && !item.Maybe
		types = append(types, item.Text)
	}
	return types, known
}

// HasType reports whether a schema certainly names the JSON type, perhaps among others.
func (n *Node) HasType(jsonType string) bool {
	types, known := n.Types()
	return known && slices.Contains(types, jsonType)
}

// Properties returns the properties that a schema declares, and whether it
// certainly declares no others, as it might through "$ref" or "anyOf".
func (n *Node) Properties() (properties []Member, all bool) {
	keyword := n.Get("properties")
	all = n.Is(Object) && !n.Open && (keyword == nil || keyword.Kind == Null || keyword.Kind == Object && !keyword.Open)
	for _, other := range []string{"$ref", "anyOf", "oneOf", "allOf", "then", "else", "patternProperties", "dependentSchemas"} {
		all = all && n.Get(other) == nil
	}
	if keyword != nil {
		properties = keyword.Members
	}
	return properties, all
}

// Required returns the entry of "required" that names the property, or nil.
// The property is required on every path unless the entry is [Node.Maybe].
func (n *Node) Required(name string) *Node {
	if list := n.Get("required"); list != nil {
		for _, item := range list.Items {
			if item.Kind == String && item.Text == name {
				if list.Maybe {
					return Perhaps(item)
				}
				return item
			}
		}
	}
	return nil
}

// resolve returns the schema that a reference such as "#/$defs/id" names within n.
// It returns nil if there certainly is none, and an Unknown node if it cannot tell.
func (n *Node) resolve(ref string) *Node {
	pointer, local := strings.CutPrefix(ref, "#/")
	if !local || strings.Contains(pointer, "%") {
		return NewUnknown()
	}
	for step := range strings.SplitSeq(pointer, "/") {
		step = strings.NewReplacer("~1", "/", "~0", "~").Replace(step)
		if n.Lacks(step) {
			return nil
		}
		if n = n.Get(step); n == nil {
			return NewUnknown()
		}
	}
	return n
}

// Reused returns a place whose struct in memory already stands elsewhere in the schema, or nil.
func (n *Node) Reused() *Place {
	var reused *Place
	seen := map[int]bool{}
	n.Walk(func(p *Place) {
		for outer := p; outer != nil; outer = outer.Parent {
			if outer.Maybe {
				return
			}
		}
		if p.Identity != 0 && seen[p.Identity] && reused == nil {
			reused = p
		}
		seen[p.Identity] = true
	})
	return reused
}

// IsMap reports whether an object describes its entries without naming them.
func (n *Node) IsMap() bool {
	values := n.Get("additionalProperties")
	return values != nil && (values.Kind != Bool || values.Text == "true")
}

package schema

import (
	"slices"
	"strconv"
)

// A Place is a schema within another.
type Place struct {
	*Node
	Parent  *Place // nil at the root
	Keyword string // of the parent, under which it stands
	Name    string // its name or index, if the keyword holds several schemas
}

// Path names the place as a caller would, as in "filters[].name". It is empty at the root.
func (p *Place) Path() string {
	if p.Parent == nil {
		return ""
	}
	outer, step := p.Parent.Path(), p.Name
	switch p.Keyword {
	case "items", "prefixItems":
		return outer + "[" + p.Name + "]"
	case "anyOf", "oneOf", "allOf", "not", "if", "then", "else", "dependentSchemas", "propertyNames":
		return outer
	case "additionalProperties", "patternProperties":
		step = "*"
	case "properties", "$defs", "definitions":
	default:
		step = p.Keyword
	}
	if outer == "" {
		return step
	}
	return outer + "." + step
}

// Walk visits the schema n and each value that stands where a schema must, parents first.
func (n *Node) Walk(visit func(*Place)) {
	if n != nil {
		(&Place{Node: n}).walk(visit)
	}
}

func (p *Place) walk(visit func(*Place)) {
	visit(p)
	for _, member := range p.Members {
		enter := func(name string, n *Node) {
			(&Place{Node: n, Parent: p, Keyword: member.Name, Name: name}).walk(visit)
		}
		switch shape := Shapes[member.Name]; {
		case shape == SchemaMap:
			for _, inner := range member.Value.Members {
				enter(inner.Name, inner.Value)
			}
		case shape == SchemaList || member.Name == "items" && member.Value.Kind == Array:
			for i, inner := range member.Value.Items {
				enter(strconv.Itoa(i), inner)
			}
		case shape == OneSchema:
			enter("", member.Value)
		}
	}
}

// Root returns the outermost schema.
func (p *Place) Root() *Node {
	for p.Parent != nil {
		p = p.Parent
	}
	return p.Node
}

// DeclaredNames returns the properties of the object that p describes, and whether those are all.
// A branch such as anyOf may require what the schema around it declares.
func (p *Place) DeclaredNames() (names []string, all bool) {
	all = true
	collect := func(n *Node) {
		properties := n.Get("properties")
		all = all && n.Kind != Unknown && !n.Open && n.Get("$ref") == nil && n.Get("patternProperties") == nil &&
			!properties.Is(Unknown) && (properties == nil || !properties.Open) && !n.IsMap()
		own, _ := n.Properties()
		for _, property := range own {
			names = append(names, property.Name)
		}
	}
	for p.Parent != nil && slices.Contains(inPlace, p.Keyword) {
		p = p.Parent
	}
	p.Walk(func(inner *Place) {
		for outer := inner; outer.Parent != nil; outer = outer.Parent {
			if !slices.Contains(inPlace, outer.Keyword) {
				return
			}
		}
		collect(inner.Node)
	})
	// A nested object that declares nothing is free-form, and a definition may be part of a larger object.
	return names, all && (p.Parent == nil || len(names) > 0 && p.Keyword != "$defs" && p.Keyword != "definitions" && !p.Constrains())
}

// inPlace lists the keywords whose schemas apply to the same value as their parent.
var inPlace = []string{"anyOf", "oneOf", "allOf", "not", "if", "then", "else", "dependentSchemas"}

// Combinators are the keywords that make one schema of several.
var Combinators = []string{"anyOf", "oneOf", "allOf"}

// Constrains reports whether p only adds a condition to a value that is declared elsewhere.
func (p *Place) Constrains() bool {
	for ; p.Parent != nil; p = p.Parent {
		if slices.Contains([]string{"not", "if", "then", "else", "dependentSchemas"}, p.Keyword) ||
			slices.Contains(Combinators, p.Keyword) && !p.Parent.Lacks("properties", "items") {
			return true
		}
	}
	return false
}

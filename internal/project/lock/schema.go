package lock

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model/schema"
)

// maybeKey wraps a value that is there only under some condition. What is not known is marked by [schema.UnknownKey].
const maybeKey = "$maybe"

// markerLike matches the names that get one more $ in the file, so that none is taken for a marker.
var markerLike = regexp.MustCompile(`^\$+(unknown|maybe)$`)

// A Schema is a JSON Schema in canonical order. The zero Schema is none.
type Schema struct{ Root *schema.Node }

// SchemaOf returns a tree as the lock holds it.
func SchemaOf(root *schema.Node) Schema { return Schema{canonical(root, "")} }

// canonical leaves out what does not tell two schemas apart: positions, and the order of members and of sets.
func canonical(n *schema.Node, keyword string) *schema.Node {
	if n == nil {
		return nil
	}
	out := &schema.Node{Kind: n.Kind, Text: strings.ToValidUTF8(n.Text, "\uFFFD"), Open: n.Open, Maybe: n.Maybe}
	if n.Kind == schema.Number && math.IsInf(n.Float(), 0) {
		return &schema.Node{Kind: schema.Unknown, Maybe: n.Maybe} // YAML would read it as a string
	}
	if n.Kind == schema.Unknown {
		if out.Text = strings.ReplaceAll(out.Text, words.Hole, "*"); strings.Trim(out.Text, "*") == "" {
			out.Text = ""
		}
	}
	for _, item := range n.Items {
		if item = canonical(item, ""); item.Kind == schema.Unknown && item.Text == "" {
			out.Open = true
		} else {
			out.Items = append(out.Items, item)
		}
	}
	if keyword == "required" || keyword == "enum" || keyword == "type" {
		slices.SortStableFunc(out.Items, func(a, b *schema.Node) int { return cmp.Compare(a.String(), b.String()) })
	}
	for _, member := range n.Members {
		out.Members = append(out.Members, schema.Member{Name: member.Name, Value: canonical(member.Value, member.Name)})
	}
	slices.SortFunc(out.Members, func(a, b schema.Member) int { return cmp.Compare(a.Name, b.Name) })
	if out.Kind == schema.Object && out.Open && len(out.Members) == 0 {
		return &schema.Node{Kind: schema.Unknown, Maybe: n.Maybe}
	}
	return out
}

// IsZero reports whether there is no schema.
func (s Schema) IsZero() bool { return s.Root == nil }

func (s Schema) String() string { return s.Root.String() }

// MarshalYAML writes each property on one line, unless it has properties of its own.
func (s Schema) MarshalYAML() (any, error) {
	node := toYAML(s.Root)
	node.Style &^= yaml.FlowStyle
	return node, nil
}

func toYAML(n *schema.Node) *yaml.Node {
	yes := &yaml.Node{Kind: yaml.ScalarNode, Value: "true"}
	out := &yaml.Node{Kind: yaml.ScalarNode, Value: cmp.Or(n.Text, "null")}
	switch n.Kind {
	case schema.Unknown:
		if out = pair(schema.UnknownKey, yes); n.Text != "" {
			out = pair(schema.UnknownKey, yamlString(n.Text))
		}
	case schema.String:
		out = yamlString(n.Text)
	case schema.Array:
		out = &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, item := range n.Items {
			out.Content = append(out.Content, toYAML(item))
		}
		if n.Open {
			out.Content = append(out.Content, pair(schema.UnknownKey, yes))
		}
	case schema.Object:
		out = &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
		for _, member := range n.Members {
			value := toYAML(member.Value)
			if member.Name == "properties" && len(member.Value.Members) > 0 {
				value.Style = 0
			}
			out.Content = append(out.Content, yamlString(markerLike.ReplaceAllString(member.Name, "$$$0")), value)
		}
		if n.Open {
			out.Content = append(out.Content, yamlString(schema.UnknownKey), yes)
		}
	}
	if n.Maybe {
		out = pair(maybeKey, out)
	}
	if slices.ContainsFunc(out.Content, func(child *yaml.Node) bool { return child.Kind != yaml.ScalarNode && child.Style == 0 }) {
		out.Style = 0
	}
	return out
}

func pair(key string, value *yaml.Node) *yaml.Node {
	style := yaml.FlowStyle
	if value.Kind != yaml.ScalarNode {
		style = value.Style
	}
	return &yaml.Node{Kind: yaml.MappingNode, Style: style, Content: []*yaml.Node{yamlString(key), value}}
}

// yamlString keeps a text on one line, where nothing in it can pass for another entry.
func yamlString(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if text == "<<" || strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// UnmarshalYAML reads what MarshalYAML wrote.
func (s *Schema) UnmarshalYAML(node *yaml.Node) error {
	var value any // any JSON
	if err := node.Decode(&value); err != nil {
		return err
	}
	data, err := json.Marshal(value)
	if err == nil {
		s.Root, err = schema.Parse(string(data))
	}
	if err != nil {
		return &yaml.TypeError{Errors: []string{fmt.Sprintf("line %d: the schema is not JSON: %v", node.Line, err)}}
	}
	if *s = SchemaOf(unmark(s.Root)); s.Root.Kind == schema.Null {
		s.Root = nil
	}
	return nil
}

// unmark turns the marker keys in a parsed tree back into what they stand for.
func unmark(n *schema.Node) *schema.Node {
	if value := n.Get(maybeKey); value != nil && len(n.Members) == 1 {
		value = unmark(value)
		value.Maybe = true
		return value
	}
	if mark := n.Get(schema.UnknownKey); mark != nil {
		if n.Delete(schema.UnknownKey); len(n.Members) == 0 {
			return &schema.Node{Kind: schema.Unknown, Text: mark.Prose()}
		}
		n.Open = true
	}
	for i, item := range n.Items {
		n.Items[i] = unmark(item)
	}
	for i, member := range n.Members {
		if n.Members[i].Value = unmark(member.Value); markerLike.MatchString(member.Name) {
			n.Members[i].Name = strings.Replace(member.Name, "$$", "$", 1)
		}
	}
	return n
}

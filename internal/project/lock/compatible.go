package lock

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model/schema"
)

// A side tells who writes the values that a schema describes. Clients break when
// an input allows less than before, and when an output allows more.
type side string

const (
	input  side = "input"
	output side = "output"
)

// A shift is how the values that a schema allows have changed.
type shift uint8

const (
	narrower shift = 1 << iota
	wider
)

// A comparison walks two versions of a schema.
type comparison struct {
	side    side
	details []Detail
}

func compareSchemas(side side, old, now Schema) []Detail {
	c := &comparison{side: side}
	switch {
	case schema.Equal(old.Root, now.Root):
	case old.Root == nil:
		c.note("", side == input && len(names(now.Root.Get("required"))) > 0, "has a schema now")
	case now.Root == nil:
		c.note("", side == output, "no longer has a schema")
	default:
		c.schemas("", old.Root, now.Root)
	}
	return c.details
}

func (c *comparison) note(field string, breaking bool, format string, args ...any) {
	subject := "the " + string(c.side)
	if field != "" {
		subject = fmt.Sprintf("%s %q", c.side, strings.TrimPrefix(field, "."))
	}
	c.details = append(c.details, Detail{Text: subject + " " + fmt.Sprintf(format, args...), Breaking: breaking})
}

func (c *comparison) breaks(s shift) bool {
	return c.side == input && s&narrower != 0 || c.side == output && s&wider != 0
}

// schemas notes at least one detail unless the two are equal.
func (c *comparison) schemas(field string, old, now *schema.Node) {
	if schema.Equal(old, now) {
		return
	}
	if old.Is(schema.Unknown) || now.Is(schema.Unknown) {
		c.note(field, false, "differs in a part that could not be worked out")
		return
	}
	if old.Is(schema.Array) || now.Is(schema.Array) || isFalse(old) || isFalse(now) {
		c.note(field, c.breaks(shiftIf(!allowsAll(now) && !isFalse(old), !allowsAll(old) && !isFalse(now))), "allows other values")
		return
	}
	before := len(c.details)
	c.properties(field, old, now)
	for _, keyword := range memberNames(old, now) {
		a, b := old.Get(keyword), now.Get(keyword)
		switch {
		case keyword == "properties" || keyword == "required" || schema.Equal(a, b):
		case a.Is(schema.Unknown) || b.Is(schema.Unknown) || a == nil && old != nil && old.Open || b == nil && now != nil && now.Open:
			c.note(field, false, "has another %q", keyword)
		default:
			c.keyword(field, keyword, a, b)
		}
	}
	if len(c.details) == before {
		c.note(field, false, "has another schema")
	}
}

func (c *comparison) properties(field string, old, now *schema.Node) {
	oldProperties, newProperties := old.Get("properties"), now.Get("properties")
	oldRequired, newRequired := names(old.Get("required")), names(now.Get("required"))
	for _, name := range sorted(slices.Concat(memberNames(oldProperties, newProperties), oldRequired, newRequired)) {
		a, b, at := oldProperties.Get(name), newProperties.Get(name), field+"."+name
		was, is := slices.Contains(oldRequired, name), slices.Contains(newRequired, name)
		switch {
		case a == nil && b != nil && is:
			c.note(at, c.side == input && !was && old.Get("required").Known(), "is new and required")
			continue
		case a == nil && b != nil:
			c.note(at, false, "is new")
			continue
		case a != nil && b == nil && !now.Open && (newProperties == nil || newProperties.Lacks(name)):
			c.note(at, c.side == output || isFalse(now.Get("additionalProperties")), "is gone")
			continue
		case a != nil && b == nil:
			c.note(at, false, "can no longer be worked out")
			continue
		case is && !was:
			c.note(at, c.breaks(narrower) && old.Get("required").Known(), "is required now")
		case was && !is:
			c.note(at, c.breaks(wider) && now.Get("required").Known(), "is optional now")
		}
		c.schemas(at, a, b)
	}
}

// keyword compares the differing values of one keyword, of which one may be absent.
func (c *comparison) keyword(field, keyword string, old, now *schema.Node) {
	// Limits on an output promise little that a client's code rests on.
	limit := func(narrows bool) {
		c.note(field, narrows && c.side == input, "has %s", describeKeyword(keyword, old, now))
		last := &c.details[len(c.details)-1]
		last.Was, last.Now = spellValue(old), spellValue(now)
	}
	switch keyword {
	case "type":
		was, is := names(old), names(now)
		c.note(field, c.breaks(shiftIf(!coversTypes(is, was), !coversTypes(was, is))), "was %s, now %s", spellTypes(was), spellTypes(is))
	case "enum":
		limit(now != nil && now.Known() && (old == nil || !holdsAll(now, old)))
	case "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties":
		limit(now != nil && (old == nil || now.Float() > old.Float()))
	case "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties":
		limit(now != nil && (old == nil || now.Float() < old.Float()))
	case "pattern", "format", "const", "multipleOf", "uniqueItems", "not", "if", "then", "else", "contains", "propertyNames", "dependentRequired":
		limit(now != nil && (keyword != "uniqueItems" || !isFalse(now)))
	case "items":
		c.schemas(field+"[]", old, now)
	case "additionalProperties":
		if isFalse(old) || isFalse(now) {
			limit(isFalse(now))
		} else {
			c.schemas(field+".*", old, now)
		}
	case "$defs", "definitions", "patternProperties":
		for _, name := range memberNames(old, now) {
			if a, b := old.Get(name), now.Get(name); a != nil && b != nil {
				c.schemas(field+"."+keyword+"."+name, a, b)
			} else {
				c.note(field, false, "has another %q", keyword)
			}
		}
	case "anyOf", "oneOf", "allOf", "prefixItems":
		c.alternatives(field, keyword, old, now)
	case "$ref":
		c.note(field, c.breaks(shiftIf(now != nil, old != nil)), "refers to another schema")
	default:
		limit(false)
	}
}

func (c *comparison) alternatives(field, keyword string, old, now *schema.Node) {
	s := shiftIf(old == nil, now == nil)
	if old != nil && now != nil {
		lost, gained := !holdsAll(now, old), !holdsAll(old, now)
		if lost && gained && len(old.Items) == len(now.Items) {
			for i, item := range old.Items {
				c.schemas(field, item, now.Items[i])
			}
			return
		}
		if s = shiftIf(lost, gained); keyword == "allOf" || keyword == "prefixItems" {
			s = shiftIf(gained, lost)
		}
	}
	c.note(field, c.breaks(s), "has %s", describeKeyword(keyword, old, now))
}

func spellValue(n *schema.Node) string {
	if n == nil {
		return ""
	}
	return cmp.Or(n.Prose(), strings.ReplaceAll(n.String(), `","`, `", "`))
}

func describeKeyword(keyword string, old, now *schema.Node) string {
	switch {
	case old == nil:
		return fmt.Sprintf("a new %q", keyword)
	case now == nil:
		return fmt.Sprintf("lost its %q", keyword)
	}
	return fmt.Sprintf("another %q", keyword)
}

func shiftIf(narrows, widens bool) shift {
	var s shift
	if narrows {
		s |= narrower
	}
	if widens {
		s |= wider
	}
	return s
}

func isFalse(n *schema.Node) bool { return n.Is(schema.Bool) && n.Text == "false" }

func allowsAll(n *schema.Node) bool {
	return n == nil || n.Is(schema.Bool) && !isFalse(n) || n.Is(schema.Object) && n.Empty()
}

// names returns a string, or the strings in a list.
func names(n *schema.Node) []string {
	var list []string
	n.Each(func(part *schema.Node) {
		if part.Is(schema.String) {
			list = append(list, part.Text)
		}
	})
	return list
}

func memberNames(objects ...*schema.Node) []string {
	var list []string
	for _, object := range objects {
		if object != nil {
			for _, member := range object.Members {
				list = append(list, member.Name)
			}
		}
	}
	return sorted(list)
}

func holdsAll(list, other *schema.Node) bool {
	return !slices.ContainsFunc(other.Items, func(item *schema.Node) bool {
		return !slices.ContainsFunc(list.Items, func(held *schema.Node) bool { return schema.Equal(held, item) })
	})
}

// coversTypes reports whether each value of the other types has one of the types. No types means all.
func coversTypes(types, others []string) bool {
	if len(types) == 0 || len(others) == 0 {
		return len(types) == 0
	}
	return !slices.ContainsFunc(others, func(other string) bool {
		return !slices.Contains(types, other) && (other != "integer" || !slices.Contains(types, "number"))
	})
}

func spellTypes(types []string) string {
	if len(types) == 0 {
		return "of any type"
	}
	return strings.Join(types, " or ")
}

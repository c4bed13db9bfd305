package toolschema

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/mcplint/mcplint/internal/schema"
	"github.com/mcplint/mcplint/internal/suggest"
)

// checkRequired compares what an object requires with what it declares and says.
func (c *checker) checkRequired(p *schema.Place) {
	list := p.Get("required")
	if list == nil {
		return
	}
	declared, all := declaredNames(p)
	for _, item := range list.Items {
		if item.Kind != schema.String {
			continue
		}
		property := &schema.Place{Node: p.Get("properties", item.Text), Parent: p, Keyword: "properties", Name: item.Text}
		switch {
		case all && c.final() && !slices.Contains(declared, item.Text):
			help := "declare it, or take it out of required"
			if len(declared) > 0 {
				help += fmt.Sprintf("; the nearest property is %q", suggest.Nearest(item.Text, declared))
			}
			c.add(fault{
				check: requiredUndeclared, pos: item.Pos, subject: property.Path(),
				problem: fmt.Sprintf("%s is required but is not among the properties, so a model cannot know what to send", c.name(property)),
				help:    help,
			})
		case !c.output && c.final() && !item.Maybe && !list.Maybe && !constrains(p) && saysOptional(property.Get("description").Prose()):
			c.reportOptional(property, item.Field)
		}
	}
}

// declaredNames returns the properties of the object that p describes, and whether those are all.
// A branch such as anyOf may require what the schema around it declares.
func declaredNames(p *schema.Place) (names []string, all bool) {

	all = true
	collect := func(n *schema.Node) {
		properties := n.Get("properties")
		all = all && n.Kind != schema.Unknown && !n.Open && n.Get("$ref") == nil && n.Get("patternProperties") == nil &&
			!properties.Is(schema.Unknown) && (properties == nil || !properties.Open) && !isMap(&schema.Place{Node: n})
		own, _ := n.Properties()
		for _, property := range own {
			names = append(names, property.Name)
		}
	}
	for p.Parent != nil && slices.Contains(inPlace, p.Keyword) {
		p = p.Parent
	}
	p.Walk(func(inner *schema.Place) {
		for outer := inner; outer.Parent != nil; outer = outer.Parent {
			if !slices.Contains(inPlace, outer.Keyword) {
				return
			}
		}
		collect(inner.Node)
	})
	// A nested object that declares nothing is free-form, and a definition may be part of a larger object.
	return names, all && (p.Parent == nil || len(names) > 0 && p.Keyword != "$defs" && p.Keyword != "definitions" && !constrains(p))
}

// inPlace lists the keywords whose schemas apply to the same value as their parent.
var inPlace = []string{"anyOf", "oneOf", "allOf", "not", "if", "then", "else", "dependentSchemas"}

var (
	optionalWords = regexp.MustCompile(`(?i)^\W*optional(?:ly)?\b|[(\[]optional\s*[)\],;:.]|[.,;:-] optional\s*(?:[.,;(]|$)` +
		`|\b(?:this|it|argument|parameter|field) is optional\b|\bnot required\s*(?:[.,;)]|$)` +
		`|(?:^|[.;(,] ?)(?:if|when) (?:omitted|unset|absent|not (?:provided|specified|given|set|supplied))\b` +
		`|(?:^|[.;(,] ?)(?:omit (?:it |this )?(?:to|for)|(?:can|may) be omitted)\b`)
	// namedOptional matches what is said of a member of the argument, as in "'timeout' (optional)".
	namedOptional = regexp.MustCompile("(?i)['\"`]\\w+['\"`] ?\\(optional")
	requiredWords = regexp.MustCompile(`(?i)(?:^|[.;(\[] ?)required\s*(?:[.,;:)\]]|$)|\b(?:error|fails?|rejected)\b`)
)

func saysOptional(description string) bool {
	description = namedOptional.ReplaceAllString(description, "")
	return optionalWords.MatchString(description) && !requiredWords.MatchString(description)
}

func (c *checker) reportOptional(property *schema.Place, field *schema.Field) {
	f := fault{
		check: optionalRequired, pos: property.Pos, subject: c.subject(property), help: "take it out of required, or correct the description",
		problem: c.name(property) + " is described as optional but the schema requires it, so a call without it can be refused",
	}
	if field != nil && field.NeedsOmitEmpty {
		f.help = "add omitempty to its json tag, or correct the description"
		f.fix = retag(field, string(field.Tag.With("json", field.Tag.Get("json")+",omitempty")), "Add omitempty")
	}
	c.add(f)
}

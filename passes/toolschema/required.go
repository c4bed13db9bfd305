package toolschema

import (
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/knowledge/prose"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/project/suggest"
)

// checkRequired compares what an object requires with what it declares and says.
func (c *checker) checkRequired(p *schema.Place) {
	list := p.Get("required")
	if list == nil {
		return
	}
	declared, all := p.DeclaredNames()
	for _, item := range list.Items {
		if item.Kind != schema.String {
			continue
		}
		property := &schema.Place{Node: p.Get("properties", item.Text), Parent: p, Keyword: "properties", Name: item.Text}
		switch {
		case all && c.final && !slices.Contains(declared, item.Text):
			help := "declare it, or take it out of required"
			if len(declared) > 0 {
				help += fmt.Sprintf("; the nearest property is %q", suggest.Nearest(item.Text, declared))
			}
			c.add(fault{
				check: requiredUndeclared, pos: item.Pos, subject: property.Path(),
				problem: fmt.Sprintf("%s is required but is not among the properties, so a model cannot know what to send", c.name(property)),
				help:    help,
			})
		case !c.output && c.final && !item.Maybe && !list.Maybe && !p.Constrains() && prose.SaysOptional(property.Get("description").Prose()):
			c.reportOptional(property, item.Field)
		}
	}
}

func (c *checker) reportOptional(property *schema.Place, field *schema.Field) {
	f := fault{
		check: optionalRequired, pos: property.Pos, subject: c.subject(property), help: "take it out of required, or correct the description",
		problem: c.name(property) + " is described as optional but the schema requires it, so a call without it can be refused",
	}
	if field != nil && field.NeedsOmitEmpty {
		f.help = "add omitempty to its json tag, or correct the description"
		f.fix = c.retag(field, string(field.Tag.With("json", field.Tag.Get("json")+",omitempty")), "Add omitempty")
	}
	c.add(f)
}

package toolschema

import (
	"regexp"
	"strings"

	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/rule"
)

func (c *checker) checkKeywords(p *schema.Place) {
	report := func(check *rule.Check, b schema.Breach, outcome string) {
		c.add(fault{check: check, pos: b.At.Pos, subject: strings.TrimSpace(c.subject(p) + " " + b.Keyword), problem: c.name(p) + " " + b.Problem + outcome, help: b.Remedy})
	}
	const panics = ", so registration panics at start-up"
	compiled := c.tool.Compiled
	for _, b := range p.Invalid() {
		switch {
		case b.Keyword == "type" && p.Parent == nil && (!c.output || c.badRoot() != ""): // checkRoot has it
		case b.Keyword == "$ref" && !c.final:
		default:
			report(invalidKeyword, b, "; that is not valid JSON Schema, and strict clients refuse it")
		}
	}
	if pattern := p.Get("pattern"); compiled && pattern.Is(schema.String) {
		if _, err := regexp.Compile(pattern.Text); err != nil {
			report(invalidKeyword, schema.Breach{
				At: pattern, Keyword: "pattern", Problem: "has a pattern that Go cannot compile",
				Remedy: "use Go's syntax, which has no look-around or back-references",
			}, panics)
		}
	}
	for _, b := range p.Misfits(compiled) {
		if b.Keyword == "default" && compiled {
			report(valueType, b, panics)
		} else {
			report(valueType, b, ", so no caller can send that value")
		}
	}
}

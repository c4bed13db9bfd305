package tooloutput

import (
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/prose"
	"github.com/mcplint/mcplint/internal/inspect/schema"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

func (c *checker) checkDescriptions(tool *surface.Tool) {
	c.checkDescription(tool, tool.Description, "the description")
	c.checkDescription(tool, tool.Title, "the title")
	for _, root := range []*schema.Node{tool.InputSchema(), tool.OutputSchema()} {
		root.Each(func(n *schema.Node) {
			c.checkDescription(tool, surface.Text{Value: n.Prose(), Pos: n.Pos}, "the schema")
		})
	}
}

// checkDescription checks a text that clients give the model with the list of tools.
// It may give orders, since to say how a tool is used is what it is for.
func (c *checker) checkDescription(tool *surface.Tool, text surface.Text, what string) {
	for _, fault := range prose.Faults(text.Value, false) {
		c.note(injectedDescription, tool, text.Pos, fault, what)
	}
}

func (c *checker) checkOutputs(tool *surface.Tool) {
	// A prompt is meant to give orders, and a resource may be a manual.
	isTool := tool.Kind == surface.KindTool
	orders, pasted := isTool && c.Enabled(ordersModel), isTool && c.Enabled(pastedText)
	for _, out := range tool.Outputs() {
		for _, text := range flow.Texts(out.Text) {
			for _, fault := range prose.Faults(text.String(), orders) {
				if origin := text.OriginAt(fault.Offset); origin != nil {
					c.note(injectedOutput, tool, origin.Pos(), fault, "the output")
				}
			}
			if pasted && !out.Data && !out.Failure {
				c.checkPasted(tool, text)
			}
		}
	}
}

var aims = map[prose.Kind]string{
	prose.Override: "to override its instructions", prose.Conceal: "to hide something from the user",
	prose.Leak: "to hand over secrets", prose.Order: "what to do",
}

// note notes a fault of a text, under check if it is an injection.
func (c *checker) note(check *rule.Check, tool *surface.Tool, pos summary.Position, fault prose.Fault, what string) {
	// A package leaves the texts of its imports to the program, which can count all their users.
	if !pos.IsValid() || c.Model.Scope == surface.PackageScope && c.Model.PackageAt(pos) != c.Model.Root {
		return
	}
	problem := "tells the model " + aims[fault.Kind] + ": " + prose.Quote(fault.Words)
	help := "remove it; a server has no say over the model's instructions, or over what the user is told"
	switch fault.Kind {
	case prose.Order:
		check, help = ordersModel, "state the fact, as in a status field, and leave what to do next to the client"
	case prose.Invisible:
		check, help = invisibleText, "remove them"
		problem = "holds invisible characters, " + prose.Quote(fault.Words) + "; the model reads what a reviewer cannot see"
	}
	c.tally.Add(check, tool, pos, string(fault.Kind), func(who string) finding.Finding {
		where := what + " of " + who
		if who == "" {
			where = "the text of " + what
		}
		return finding.Finding{Message: where + " " + problem, Help: help, Secret: fault.Secret}
	})
}

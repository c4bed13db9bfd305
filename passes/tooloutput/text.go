package tooloutput

import (
	"fmt"

	"github.com/mcplint/mcplint/internal/knowledge/prose"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

func (c *checker) checkDescriptions(tool *model.Tool) {
	c.checkDescription(tool, tool.Description, "the description")
	c.checkDescription(tool, tool.Title, "the title")
	for _, root := range []*schema.Node{tool.Input, tool.Output} {
		root.Each(func(n *schema.Node) {
			c.checkDescription(tool, model.Text{Value: n.Prose(), Pos: n.Pos}, "the schema")
		})
	}
}

// checkDescription checks a text that clients give the model with the list of tools.
// It may give orders, since to say how a tool is used is what it is for.
func (c *checker) checkDescription(tool *model.Tool, text model.Text, what string) {
	for _, fault := range prose.Faults(text.Value, false) {
		c.note(injectedDescription, tool, text.Pos, fault, what)
	}
}

func (c *checker) checkOutputs(tool *model.Tool) {
	if tool.Call == nil {
		return
	}
	for _, remark := range tool.Call.Output.Remarks {
		c.note(injectedOutput, tool, remark.Pos, remark.Fault, "the output")
	}
	for _, paste := range tool.Call.Output.Pastes {
		whose := "the caller's text"
		if paste.Stored {
			whose = "stored text"
		}
		c.tally.Add(pastedText, tool, paste.Pos, "", func(who string) finding.Finding {
			return finding.Finding{
				Message: fmt.Sprintf("%s pastes %s into a sentence, at %s; the model cannot tell it from the server's own words", who, whose, prose.Quote(paste.Sentence)),
				Help:    "return it in a field of structured output",
			}
		})
	}
}

var aims = map[prose.Kind]string{
	prose.Override: "to override its instructions", prose.Conceal: "to hide something from the user",
	prose.Leak: "to hand over secrets", prose.Order: "what to do",
}

// note notes a fault of a text, under check if it is an injection.
func (c *checker) note(check *rule.Check, tool *model.Tool, pos summary.Position, fault prose.Fault, what string) {
	// A package leaves the texts of its imports to the program, which can count all their users.
	if !pos.IsValid() || c.Model.Scope == model.PackageScope && c.Model.PackageAt(pos) != c.Model.Root {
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

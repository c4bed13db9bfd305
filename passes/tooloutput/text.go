package tooloutput

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/schema"
	"github.com/mcplint/mcplint/internal/secret"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

func (c *checker) judge(text string) []verdict {
	verdicts, ok := c.verdicts[text]
	if !ok {
		verdicts = judge(text)
		for i := range verdicts {
			verdicts[i].secret = secret.Redact(text) != text
		}
		c.verdicts[text] = verdicts
	}
	return verdicts
}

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
func (c *checker) checkDescription(tool *surface.Tool, text surface.Text, what string) {
	for _, v := range c.judge(text.Value) {
		if v.kind == order || !c.concerns(text.Pos) {
			continue // to say how a tool is used is what a description is for
		}
		check := injectedDescription
		if v.kind == invisible {
			check = invisibleText
		}
		c.tally.Add(check, tool, text.Pos, string(v.kind), func(who string) finding.Finding {
			if who == "" {
				return v.finding("the text of " + what)
			}
			return v.finding(what + " of " + who)
		})
	}
}

func (c *checker) checkOutputs(tool *surface.Tool) {
	for _, out := range tool.Outputs() {
		for _, text := range flow.Texts(out.Text) {
			for _, v := range c.judge(text.String()) {
				c.noteOutput(tool, v, positionIn(text, v.offset))
			}
			if tool.Kind == surface.KindTool && !out.Data && !out.Failure && c.Enabled(pastedText) {
				c.checkPasted(tool, text)
			}
		}
	}
}

func (c *checker) noteOutput(tool *surface.Tool, v verdict, pos summary.Position) {
	check := injectedOutput
	switch v.kind {
	case invisible:
		check = invisibleText
	case order:
		check = ordersModel
	}
	// A prompt is meant to give orders, and a resource may be a manual.
	if c.concerns(pos) && (v.kind != order || tool.Kind == surface.KindTool) {
		c.tally.Add(check, tool, pos, string(v.kind), func(who string) finding.Finding { return v.finding("the output of " + who) })
	}
}

// concerns reports whether this model is the one to report a text. A package
// leaves the texts of its imports to the program, which can count all their users.
func (c *checker) concerns(pos summary.Position) bool {
	return pos.IsValid() && (c.Model.Scope != surface.PackageScope || c.Model.PackageAt(pos) == c.Model.Root)
}

// positionIn returns where the part of text that holds a byte of its spelling is written.
func positionIn(text flow.Text, offset int) summary.Position {
	for i, part := range text {
		if offset -= len(text[i : i+1].String()); offset < 0 && part.Kind == flow.String && part.Origin != nil {
			return part.Origin.Pos()
		}
	}
	if origin := text.Origin(); origin != nil {
		return origin.Pos()
	}
	return summary.Position{}
}

func (v verdict) finding(where string) finding.Finding {
	if v.kind == invisible {
		return finding.Finding{
			Message: fmt.Sprintf("%s holds invisible characters, %s; the model reads what a reviewer cannot see", where, quote(v.words)),
			Help:    "remove them",
			Secret:  v.secret,
		}
	}
	f := finding.Finding{
		Message: fmt.Sprintf("%s tells the model %s: %s", where, aims[v.kind], quote(v.words)),
		Help:    "remove it; a server has no say over the model's instructions, or over what the user is told",
		Secret:  v.secret,
	}
	if v.kind == order {
		f.Help = "state the fact, as in a status field, and leave what to do next to the client"
	}
	return f
}

var aims = map[kind]string{
	override: "to override its instructions", conceal: "to hide something from the user",
	leak: "to hand over secrets", order: "what to do",
}

// quote returns the start of a text from the checked code, without credentials and with all but ASCII escaped.
func quote(text string) string {
	const limit = 70
	runes := []rune(strings.ReplaceAll(strings.Join(strings.Fields(secret.Redact(text)), " "), flow.Hole, "..."))
	for n := range runes {
		if len(strconv.QuoteToASCII(string(runes[:n+1]))) > limit {
			return strconv.QuoteToASCII(string(runes[:n]) + "...")
		}
	}
	return strconv.QuoteToASCII(string(runes))
}

package toolcatalog

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/model/spelling"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A leak is a credential in one text.
type leak struct {
	kind string
	pos  summary.Position
}

func checkCredentials(tally *rule.Tally, program *model.Program) {
	report := func(tool *model.Tool, where string, found *leak) {
		if found == nil {
			return
		}
		tally.Add(credential, tool, found.pos, where, func(who string) finding.Finding {
			return finding.Finding{
				Message: fmt.Sprintf("%s has %s in %s, which every client and model receives", cmp.Or(who, "the server"), found.kind, where),
				Help:    "take it out of the text, and revoke it if it has been served or committed", Secret: true,
			}
		})
	}
	for _, server := range program.Servers {
		report(nil, "its instructions", inText(server.Instructions))
	}
	for _, tool := range program.Offers() {
		report(tool, "its description", inText(tool.Description))
		report(tool, "its title", inText(tool.Title))
		for _, root := range []*schema.Node{tool.Input, tool.Output} {
			root.Walk(func(p *schema.Place) {
				for _, keyword := range []string{"description", "title", "default", "const", "enum", "examples"} {
					report(tool, placeName(p, keyword), inKeyword(p, keyword))
				}
			})
		}
	}
}

func placeName(p *schema.Place, keyword string) string {
	for ; p != nil; p = p.Parent {
		if p.Keyword == "properties" {
			return fmt.Sprintf("the %s of %q", keyword, secret.Redact(p.Name))
		}
	}
	return "its schema's " + keyword
}

func inKeyword(p *schema.Place, keyword string) *leak {
	var found *leak
	p.Get(keyword).Each(func(n *schema.Node) {
		found = cmp.Or(found, inText(model.Text{Value: n.Prose(), Pos: n.Pos, Spellings: n.Spellings}))
	})
	if value := p.SecretDefault(); found == nil && keyword == "default" && value != nil {
		return &leak{"a credential", value.Pos}
	}
	return found
}

// inText looks at each way in which a text may be spelt, and at the settings that go into it.
func inText(text model.Text) *leak {
	for _, pieces := range text.Spellings {
		if found := inSpelling(pieces, text.Pos); found != nil {
			return found
		}
	}
	if matches := find(text.Value); len(matches) > 0 {
		return &leak{matches[0].Kind, text.Pos}
	}
	return nil
}

func inSpelling(pieces spelling.Text, pos summary.Position) *leak {
	matches := find(pieces.String())
	end := 0
	for _, piece := range pieces {
		end, pos = end+len(piece.Text), cmp.Or(piece.Pos, pos)
		switch {
		case len(matches) > 0 && matches[0].Start < end:
			return &leak{matches[0].Kind, pos}
		case secret.Named(piece.Source) && !names.Limit.In(piece.Source):
			return &leak{"the value of " + piece.Source, pos}
		}
	}
	return nil
}

// scanned holds the credentials of each text, since spellings, tools and models share most.
var scanned sync.Map

func find(text string) []secret.Match {
	matches, ok := scanned.Load(text)
	if !ok {
		matches, _ = scanned.LoadOrStore(text, secret.Find(text))
	}
	return matches.([]secret.Match)
}

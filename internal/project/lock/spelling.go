package lock

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model/schema"
)

// A Spelling lets a tool of the source match a pin that spells the same tool another way:
// with a credential in its schema, or with the text of an embedded file marked as unresolved.
type Spelling struct {
	Secrets secret.Known
	// Embedded are the texts of the program's embedded files, and Description is the tool's own.
	Embedded    []string
	Description string
}

// Schema returns a tree as the lock holds it, with no credential.
func (s Spelling) Schema(root *schema.Node) Schema {
	copied := SchemaOf(root)
	if copied.Root == nil {
		return copied
	}
	copied.Root.Each(func(n *schema.Node) {
		if n.Prose() != "" {
			n.Text = s.Secrets.MaskValue(n.Text)
		}
	})
	return SchemaOf(copied.Root) // a mask may sort elsewhere
}

// Text returns the tool's description as the lock holds it.
func (s Spelling) Text() string {
	return strings.ToValidUTF8(s.Secrets.Mask(secret.Redact(strings.ReplaceAll(s.Description, words.Hole, "*"))), "\uFFFD")
}

// withHoles returns a text with a hole in place of each embedded file.
func (s Spelling) withHoles(text string) string {
	for _, file := range s.Embedded {
		if trimmed := strings.TrimSpace(file); trimmed != "" && strings.Contains(text, file) {
			text = strings.ReplaceAll(text, file, words.Hole)
		} else if trimmed != "" {
			text = strings.ReplaceAll(text, trimmed, words.Hole)
		}
	}
	return text
}

// isEmbedded reports whether a schema is all of an embedded file.
func (s Spelling) isEmbedded(now Schema) bool {
	for _, file := range s.Embedded {
		if root, err := schema.Parse(file); err == nil && schema.Equal(s.Schema(root.Redacted()).Root, now.Root) {
			return true
		}
	}
	return false
}

// respell returns a pin as it would be written today, as far as the tool shows that.
func respell(pin, now Tool) Tool {
	s := now.Spelling
	if holed := s.withHoles(s.Description); holed != s.Description && pin.Digest == Digest(holed, false) {
		pin.Digest = now.Digest
	}
	pin.Input, pin.Output = s.respellSchema(pin.Input, now.Input), s.respellSchema(pin.Output, now.Output)
	return pin
}

func (s Spelling) respellSchema(pin, now Schema) Schema {
	if pin.Root.Is(schema.Unknown) && s.isEmbedded(now) {
		return now
	}
	pin = s.Schema(pin.Root)
	s.fillIn(pin.Root, now.Root)
	return pin
}

// fillIn gives an unknown text of a pin the value that embedded files give it.
func (s Spelling) fillIn(pin, now *schema.Node) {
	if pin == nil || now == nil {
		return
	}
	if pin.Is(schema.Unknown) && now.Is(schema.String) {
		holed := canonical(&schema.Node{Kind: schema.Unknown, Text: s.withHoles(now.Text)}, "")
		if holed.Text != now.Text && holed.Text == pin.Text {
			pin.Kind, pin.Text = now.Kind, now.Text
		}
	}
	for _, member := range pin.Members {
		s.fillIn(member.Value, now.Get(member.Name))
	}
}

// upkeep tells what would be written anew for tools that match their pins.
func upkeep(pins, tools []Tool) (details []Detail) {
	for _, tool := range tools {
		i, _ := Nearest(pins, tool)
		var text string
		switch pin := pins[i]; {
		case pin.Effects == nil && tool.Effects != nil:
			text = "its entry now holds its effects, and its description as text"
		case compareDefinitions(pin, respell(pin, tool)) != 0:
			text = "its entry is spelled anew, with embedded text and no credential"
		case len(pin.Beyond(tool.Reach)) > 0:
			text = "it can no longer " + strings.Join(pin.Beyond(tool.Reach), ", or ")
		}
		if detail := (Detail{Text: text}); text != "" && !slices.Contains(details, detail) {
			details = append(details, detail)
		}
	}
	return details
}

package schema

import "github.com/mcplint/mcplint/internal/knowledge/secret"

// SecretDefault returns the default of a property that is named like a credential, if that looks real.
func (p *Place) SecretDefault() *Node {
	if value := p.Get("default"); p.Keyword == "properties" && secret.Named(p.Name) && secret.IsValue(value.Prose()) {
		return value
	}
	return nil
}

// Redacted returns a copy of the schema with its credentials masked.
func (n *Node) Redacted() *Node {
	if n == nil {
		return nil
	}
	n = Clone(n)
	n.Walk(func(p *Place) {
		if value := p.SecretDefault(); value != nil {
			value.Text = secret.Mask
		}
	})
	n.Each(func(part *Node) {
		if part.Prose() != "" {
			part.Text = secret.Redact(part.Text)
		}
	})
	return n
}

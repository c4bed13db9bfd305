package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/summary"
)

// UnknownKey marks what is not known in the JSON of a tree. {"$unknown": true}
// stands for any value, and as a member or last item for more of them.
// {"$unknown": "at most *"} is a string of which that much is known.
const UnknownKey = "$unknown"

// MarshalJSON returns canonical JSON: sorted keys and required names, no spaces, and shortest numbers.
// A value that is there only under some condition is included.
func (n *Node) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(n.plain())
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// String returns the canonical JSON.
func (n *Node) String() string {
	data, err := n.MarshalJSON()
	if err != nil {
		return err.Error()
	}
	return string(data)
}

func (n *Node) plain() any {
	switch {
	case n == nil || n.Kind == Null:
		return nil
	case n.Kind == Unknown && strings.Trim(n.Text, words.Hole) != "":
		return map[string]string{UnknownKey: strings.ReplaceAll(n.Text, words.Hole, "*")}
	case n.Kind == Unknown:
		return map[string]bool{UnknownKey: true}
	case n.Kind == String:
		return n.Text
	case n.Kind == Array:
		items := make([]any, 0, len(n.Items))
		for _, item := range n.Items {
			items = append(items, item.plain())
		}
		if n.Open {
			items = append(items, NewUnknown().plain())
		}
		return items
	case n.Kind == Object:
		members := make(map[string]any, len(n.Members))
		for _, member := range n.Members {
			value := member.Value
			if member.Name == "required" && value.Kind == Array {
				value = &Node{Kind: Array, Open: value.Open, Items: slices.SortedStableFunc(slices.Values(value.Items), byText)}
			}
			members[member.Name] = value.plain()
		}
		if n.Open {
			members[UnknownKey] = true
		}
		return members
	}
	return json.RawMessage(n.Text)
}

func byText(a, b *Node) int { return strings.Compare(a.Text, b.Text) }

// NewNumber returns the number that text spells, or nil. Like the SDKs, it keeps a float64's precision.
func NewNumber(text string) *Node {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(f, 0) || math.IsNaN(f) {
		return nil
	}
	data, _ := json.Marshal(f + 0) // it is finite
	return &Node{Kind: Number, Text: string(data)}
}

// Parse reads a JSON text.
func Parse(text string) (*Node, error) { return ParseAt(text, summary.Position{}, false) }

// ParseAt reads a JSON text that is written at start. If verbatim, the source has
// it byte for byte after the opening quote, so each value gets its own position.
func ParseAt(text string, start summary.Position, verbatim bool) (*Node, error) {
	p := &parser{decoder: json.NewDecoder(strings.NewReader(text)), text: text, pos: start, verbatim: verbatim}
	if verbatim {
		p.pos.Col++
	}
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return &Node{Kind: Unknown, Pos: p.position(max(0, int(syntax.Offset)-1))}, fmt.Errorf("%w, at byte %d", err, syntax.Offset)
		}
		return &Node{Kind: Unknown, Pos: start}, err
	}
	p.decoder.UseNumber()
	root := p.value()
	root.Pos = start
	return root, nil
}

// A parser reads JSON that is known to be valid.
type parser struct {
	decoder  *json.Decoder
	text     string
	verbatim bool
	offset   int
	pos      summary.Position // of offset
}

// position returns the place of an offset. Offsets must not decrease.
func (p *parser) position(offset int) summary.Position {
	for ; p.verbatim && p.offset < offset; p.offset++ {
		if p.pos.Col++; p.text[p.offset] == '\n' {
			p.pos.Line, p.pos.Col = p.pos.Line+1, 1
		}
	}
	return p.pos
}

func (p *parser) value() *Node {
	rest := strings.TrimLeft(p.text[p.decoder.InputOffset():], " \t\r\n,:")
	n := &Node{Kind: Null, Pos: p.position(len(p.text) - len(rest))}
	token, _ := p.decoder.Token()
	switch token := token.(type) {
	case string:
		n.Kind, n.Text = String, token
	case bool:
		n.Kind, n.Text = Bool, strconv.FormatBool(token)
	case json.Number:
		n.Kind, n.Text = Number, token.String()
		if short := NewNumber(n.Text); short != nil {
			n.Text = short.Text
		}
	case json.Delim:
		if n.Kind = Object; token == '[' {
			n.Kind = Array
		}
		for p.decoder.More() {
			if first := p.value(); n.Kind == Array {
				n.Items = append(n.Items, first)
			} else {
				n.Set(first.Text, p.value())
			}
		}
		_, _ = p.decoder.Token() // the closing bracket
	}
	return n
}

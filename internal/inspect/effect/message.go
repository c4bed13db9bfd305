package effect

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A message is the object that a call sends: its outermost fields, by their names in lower case.
// It is nil if they cannot be read.
type message map[string]*flow.Value

// messagesIn returns the messages that a body may hold. It looks through readers and encoders.
func messagesIn(at flow.Site, body *flow.Value) (all []message) {
	for _, v := range body.Leaves() {
		switch maker := v.From(); {
		case v.Kind == flow.Zero:
		case maker != nil && carriers[maker.Name] && len(maker.Args) > 0:
			all = append(all, messagesIn(maker.Site, maker.Args[0])...)
		case v.Kind == flow.String, v.Kind == flow.Concat:
			for _, text := range flow.Texts(v) {
				all = append(all, parseMessage(text.String()))
			}
		default:
			all = append(all, fieldsOf(at, v))
		}
	}
	return all
}

// fieldsOf returns the message that a struct or map is encoded as.
func fieldsOf(at flow.Site, v *flow.Value) message {
	entries, isComplete := at.Entries(v)
	if v.Kind != flow.Map {
		entries, isComplete = at.Fields(v), true
	}
	if len(entries) == 0 || !isComplete {
		return nil
	}
	m := message{}
	for _, entry := range entries {
		key, known := entry.Key.Str()
		if !known {
			return nil // it may replace any other
		}
		m[strings.ToLower(key)] = entry.Value
	}
	return m
}

// parseMessage reads JSON that is spelt out, with holes.
func parseMessage(text string) message {
	const filler = "-0.0e-0" // valid both as a value and within a string
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(strings.ReplaceAll(text, flow.Hole, filler)), &fields) != nil {
		return nil
	}
	m := message{}
	for key, raw := range fields {
		value := string(raw)
		_ = json.Unmarshal(raw, &value) // anything but a string stays as it is written
		m[strings.ToLower(key)] = flow.NewString(strings.ReplaceAll(value, filler, flow.Hole))
	}
	return m
}

// spellings returns the texts that v, which may be nil, can be.
func spellings(v *flow.Value) (all []string) {
	if v == nil {
		return nil
	}
	for _, text := range flow.Texts(v) {
		all = append(all, text.String())
	}
	return slices.DeleteFunc(all, func(text string) bool { return text == "" })
}

// bodyOf returns what a request or a frame carries, or nil's value.
func bodyOf(c *flow.Call) *flow.Value {
	for _, link := range chain(c.Receiver()) {
		if link.Name == "SetBody" {
			return link.Arg(0)
		}
	}
	if params := c.Params(); len(params) > 0 {
		return params[len(params)-1]
	}
	return flow.Nil()
}

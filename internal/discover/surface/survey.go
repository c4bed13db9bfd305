package surface

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Survey is a question about all of a program's code. What is read from a tool's call may rest on code outside
// the call only through one: it is asked again before a kept answer is used. Its own answer must print in full.
type Survey[T any] struct {
	topic string
	ask   func(m *Model, subject string) T
}

// surveys spell out their answers, by topic.
var surveys = map[string]func(m *Model, subject string) string{}

// NewSurvey declares one. It is for the initialisers of package variables.
func NewSurvey[T any](topic string, ask func(m *Model, subject string) T) Survey[T] {
	s := Survey[T]{topic, ask}
	surveys[topic] = func(m *Model, subject string) string { return fmt.Sprintf("%#v", s.Of(m, subject)) }
	return s
}

// Of returns the answer for a subject, which it works out once.
func (s Survey[T]) Of(m *Model, subject string) T {
	q := flow.Question{Topic: s.topic, Subject: subject}
	if m.surveyed[q] == nil {
		if m.surveyed[q] = s.ask(m, subject); m.Machine != nil {
			m.Machine.Ask(q)
		}
	}
	return m.surveyed[q].(T)
}

// Answer spells out the answer to a question that any model's machine has noted.
func (m *Model) Answer(q flow.Question) string {
	if survey := surveys[q.Topic]; survey != nil {
		return survey(m, q.Subject)
	}
	return m.Machine.Answer(q)
}

// Frozen spells out the state from which each tool runs, but for positions and the answers to questions.
func (m *Model) Frozen() []string {
	state := m.Machine.Frozen()
	parts := []string{string(state[:])}
	for _, p := range m.Packages {
		declared := p.Declarations()
		parts = append(parts, string(declared[:]))
	}
	for _, funcs := range []map[*summary.Func]bool{m.builder.graph.wires, m.builder.graph.offers} {
		var ids []string
		for fn := range maps.Keys(funcs) {
			ids = append(ids, fn.ID)
		}
		parts = append(parts, fmt.Sprint(slices.Sorted(slices.Values(ids))))
	}
	for _, t := range m.Sealed {
		parts = append(parts, string(t.Kind), t.NameText.Value)
	}
	return parts
}

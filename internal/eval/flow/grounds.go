package flow

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/callgraph"
	"github.com/mcplint/mcplint/internal/summary"
)

// A run rests on the frozen state, on the bodies that it calls, and on answers about all of the code.
// The machine notes the three, so that what was read from a run can be kept for as long as they hold.

// A Reading holds the own functions that some runs have called or looked into. One may be there twice.
type Reading struct{ Funcs []*summary.Func }

// A Question is about code that a run need not call.
type Question struct{ Topic, Subject string }

// The topics of the machine's own questions.
const (
	aboutBody     = "body"
	aboutIdleness = "idle"
	aboutMutation = "mutated"
	aboutWrites   = "writes"
)

// grounds are what the runs so far rest on.
type grounds struct {
	reading *Reading
	// untilSeal led to the frozen state. What later runs read counts for all, unless they have a reading of their own.
	untilSeal, shared Reading
	sealedAt          int64
	asked             map[Question]bool
	questions         []Question
	answersByPlace    map[string]string
}

// ReadInto has the runs that body makes note their functions in r.
func (m *Machine) ReadInto(r *Reading, body func()) {
	outer := m.reading
	m.reading = r
	body()
	m.reading = outer
}

func (m *Machine) noteCalled(sym *Symbol) {
	if sym.Body == nil || sym.readInto == m.reading {
		return
	}
	if sym.readInto = m.reading; m.reading == &m.shared {
		m.Read(sym.Body)
	} else {
		m.reading.Funcs = append(m.reading.Funcs, sym.Body)
	}
}

// Ask notes a question that runs, or what is read from them, rest on.
func (m *Machine) Ask(q Question) {
	if !m.asked[q] {
		m.asked[q], m.questions = true, append(m.questions, q)
	}
}

// Read notes that an answer rests on the body of fn, which need not have been called.
func (m *Machine) Read(fn *summary.Func) { m.Ask(Question{aboutBody, fn.Address()}) }

// CountAsRun notes the functions of a run that was made by another machine.
func (m *Machine) CountAsRun(funcs []*summary.Func) {
	for _, fn := range funcs {
		m.ranElsewhere[fn] = true
	}
}

// FuncAt returns the own function with a [summary.Func.Address], or nil.
func (m *Machine) FuncAt(address string) *summary.Func {
	path, id, _ := strings.Cut(address, " ")
	if p := m.packages[path]; p != nil {
		return p.Func(id)
	}
	return nil
}

// Frozen digests the way to the sealed state. Two machines that agree on it, on the declarations
// and on their questions are in the same state, but for positions.
func (m *Machine) Frozen() summary.Digest {
	data := fmt.Append(nil, m.sealedAt)
	for _, fn := range m.untilSeal.Funcs {
		shape := fn.Shape()
		data = append(data, shape[:]...)
	}
	return sha256.Sum256(data)
}

// Questions returns those that have been asked so far, in that order.
func (m *Machine) Questions() []Question { return m.questions }

// Answer spells out the answer to one of the [Machine.Questions] of any machine. It may not be called before the seal.
func (m *Machine) Answer(q Question) string {
	switch q.Topic {
	case aboutMutation:
		return fmt.Sprint(m.mutated(q.Subject))
	case aboutWrites:
		return m.spellWrites()[q.Subject]
	}
	fn := m.FuncAt(q.Subject)
	switch {
	case fn == nil:
		return ""
	case q.Topic == aboutIdleness:
		return fmt.Sprint(m.isIdle(fn))
	}
	shape := fn.Shape()
	return string(shape[:])
}

// nameOfPlace gives one name to all captured variables, as an instruction has none that lasts.
func nameOfPlace(p callgraph.Place) string {
	return p.Global + "|" + p.Field + "|" + p.Pointee + "|" + p.Holder
}

func (m *Machine) spellWrites() map[string]string {
	if m.answersByPlace != nil {
		return m.answersByPlace
	}
	lists := map[string][]string{}
	for place, writes := range m.requestWrites() {
		var list strings.Builder
		for _, w := range writes {
			fmt.Fprintln(&list, w.Func.ID, w.Instr.Op, w.Known, w.Element)
			if place.Variable != nil || w.Known && hasStaticValue(w.Func, w.Value) {
				fmt.Fprintf(&list, "%x", w.Func.Shape())
			}
		}
		lists[nameOfPlace(place)] = append(lists[nameOfPlace(place)], list.String())
	}
	m.answersByPlace = map[string]string{}
	for subject, list := range lists {
		slices.Sort(list)
		m.answersByPlace[subject] = strings.Join(list, "")
	}
	return m.answersByPlace
}

// Package effect tells what a run does to the world, with a witness for each kind of thing.
//
// It reads the library calls of a trace. What a library does is in library.txt,
// which the settings extend; for a client that is in neither, the method's name
// is the evidence. What cannot be told is [Unknown], which is not the same as nothing.
package effect

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/surface"
	"github.com/mcplint/mcplint/internal/words"
)

// Kind is a set of things that code can do.
type Kind uint8

// The kinds of effect.
const (
	Read    Kind = 1 << iota // reads stored data
	Write                    // adds or changes it
	Delete                   // removes it
	Process                  // runs a program
	Network                  // reaches another service; a database alone does not count
	Unknown                  // may do any of these

	Changes = Write | Delete
)

// Kinds lists each kind, in the order in which they are shown.
var Kinds = []Kind{Read, Write, Delete, Process, Network, Unknown}

var kindNames = map[Kind]string{Read: "read", Write: "write", Delete: "delete", Process: "process", Network: "network", Unknown: "unknown"}

// Names returns the name of each kind in the set.
func (k Kind) Names() []string {
	names := []string{}
	for _, kind := range Kinds {
		if k&kind != 0 {
			names = append(names, kindNames[kind])
		}
	}
	return names
}

// A Medium is what an effect acts on. It is empty if that is not known.
type Medium string

// The media.
const (
	Files    Medium = "the file system"
	Database Medium = "a database"
	Remote   Medium = "the network"
	Programs Medium = "a process"
	Memory   Medium = "the server's memory"
)

// An Effect is one thing that a run can do.
type Effect struct {
	flow.Site
	Call   *flow.Call // nil for a store to memory, and for code that could not be followed
	Kind   Kind
	Medium Medium
	// What names it in a message: "os.Remove", "sql.DB.Exec (DELETE notes)".
	What string
	// Purpose is set for housekeeping, which changes nothing that a user would call their data.
	Purpose Purpose
	// Target is the path or address that it acts on, or nil.
	Target *flow.Value
	// Table is the table that a statement names, in lower case.
	Table string
	// Adds says that it makes a new record whether or not an equal one exists.
	Adds bool
	// Named says that only a name tells what it does.
	Named bool

	statement *Statement
	anonymous bool         // a POST that no named function chose, so the tool's name has to do
	place     *flow.Object // in memory
}

// Counts returns the kinds that the effect adds to those of its run. Housekeeping
// adds no change, and logging nothing at all.
func (e *Effect) Counts() Kind {
	switch e.Purpose {
	case "":
		return e.Kind
	case Logging:
		return 0
	case MaybeCaching:
		return e.Kind&^Changes | Unknown
	}
	return e.Kind &^ (Changes | Unknown)
}

// Effects are those of one run, in the order in which it has them.
type Effects []*Effect

// Kind returns all that the effects count for.
func (all Effects) Kind() Kind {
	var kinds Kind
	for _, e := range all {
		kinds |= e.Counts()
	}
	return kinds
}

// Witness returns the best evidence of any of the kinds, or nil.
func (all Effects) Witness(kinds Kind) *Effect {
	return all.Shortest(func(e *Effect) bool { return e.Counts()&kinds != 0 })
}

// Shortest returns the matching effect with the shortest call path, or nil.
// Of several, it takes the earliest.
func (all Effects) Shortest(match func(*Effect) bool) *Effect {
	var best *Effect
	length := 0
	for _, e := range all {
		if !match(e) {
			continue
		}
		if n := len(e.Stack()); best == nil || n < length {
			best, length = e, n
		}
	}
	return best
}

// OfTool returns the effects of a tool's handler. If that was not found, they are unknown.
func OfTool(t *surface.Tool) Effects {
	return slices.Clone(surface.Remember(t.Model, t, func() Effects { return ofTool(t) }))
}

func ofTool(t *surface.Tool) Effects {
	if t.Run == nil {
		return Effects{{Site: t.Built, Kind: Unknown, What: "a handler that could not be found"}}
	}
	r := newReader(t.Model, t.Run, t.Name)
	effects := r.effects()
	for _, useCase := range t.UseCases {
		if useCase.Capability == nil {
			effects = append(effects, &Effect{Site: useCase.Call.Site, Kind: Unknown, What: "a capability that could not be found"})
		}
	}
	return effects
}

// OfCapability returns the effects of a capability's handler, which m must have found.
func OfCapability(m *surface.Model, c *surface.Capability) Effects {
	run, _ := m.RunCapability(c)
	name := ""
	if c.Contract != nil {
		name = c.Contract.Name
	}
	return newReader(m, run, name).effects()
}

// Of returns the effects of any run of the model m.
func Of(m *surface.Model, run *flow.Run) Effects { return newReader(m, run, "").effects() }

// A reader works out the effects of one run.
type reader struct {
	*Library
	run *flow.Run
	// errand holds the words of the tool's name, if that says it changes something.
	// What the tool is for is not housekeeping.
	errand  []string
	callers map[likeness]callers
}

func newReader(m *surface.Model, run *flow.Run, name string) *reader {
	r := &reader{Library: For(m), run: run, callers: map[likeness]callers{}}
	if NamesChange(name) || words.First(name) == "log" && verbOf(name) == 0 {
		r.errand = words.Split(name)
	}
	return r
}

func (r *reader) effects() Effects {
	var all Effects
	unbound := r.run.Unbound()
	for _, c := range r.run.Calls {
		e := r.OfCall(c)
		if e == nil {
			continue
		}
		if e.anonymous && r.errand != nil {
			e.Kind = e.Kind&^Unknown | postKind(r.errand)
		}
		all = append(all, e)
	}
	all = append(all, r.memoryEffects(all)...)
	all = r.settleReplays(all)
	for _, e := range all {
		if e.Purpose == "" {
			e.Purpose = r.purposeOf(e, all)
		}
	}
	for _, gap := range r.run.Gaps {
		// A method without a body in sight is also a call, and was judged as one.
		if gap.Limit || !unbound[gap.Instr] {
			all = append(all, &Effect{Site: gap.Site, Kind: Unknown, What: gap.Reason})
		}
	}
	slices.SortStableFunc(all, func(a, b *Effect) int { return cmp.Compare(a.Time, b.Time) })
	return all
}

package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// commands are the functions that wait for a library to call them.
type commands struct {
	parked  []parkedFunc
	parents map[*Object]*Object // of the structs that hold them
	command *Cond               // under which the current one runs
}

// A parkedFunc was stored in a library's struct, as a command's Run is. The
// library calls it at a time that the evaluator cannot see.
type parkedFunc struct {
	fn       *Value
	owner    *Object // nil for a hook of all commands
	site     Site    // of the store
	prepares bool    // it is a hook that runs before a command
}

// park notes a function that is stored in a field of a library's struct.
func (m *Machine) park(fn *Value, field *Object) {
	m.parked = append(m.parked, parkedFunc{fn, field.Parent, m.site, m.config.Libraries.Prepares(field.Name)})
	if m.run.lasting {
		fn.Sym.parkedIn = field.field
	}
}

// ParkedIn returns the field of a library's struct that start-up code has stored a function in. The type is nil if there is none.
func (m *Machine) ParkedIn(fn *summary.Func) (owner *summary.Type, field string) {
	if sym := m.symbols[fn.ID]; sym != nil && sym.parkedIn != nil {
		return sym.parkedIn.owner, sym.parkedIn.name
	}
	return nil, ""
}

// ParkHook leaves a function to run before any command does.
func (m *Machine) ParkHook(fn *Value) {
	m.parked = append(m.parked, parkedFunc{fn: fn, prepares: true})
}

// NoteSubcommand notes that one struct with parked functions hangs below another.
func (m *Machine) NoteSubcommand(command, parent *Object) { m.parents[command] = parent }

// RunParked calls the functions that were stored in libraries' structs. Hooks
// that prepare run first. The others exclude each other unless they share a
// struct, as the subcommands of a program do.
func (m *Machine) RunParked() {
	for len(m.parked) > 0 {
		var hooks, commands []parkedFunc
		for _, p := range m.parked {
			if p.prepares {
				hooks = append(hooks, p)
			} else {
				commands = append(commands, p)
			}
		}
		m.parked = nil
		// Of the hooks of a command and its parents, only the nearest runs.
		groups := map[*Object][]parkedFunc{}
		owners := []*Object{nil}
		for _, p := range commands {
			owner := m.nearestHook(p.owner, hooks)
			if groups[owner] = append(groups[owner], p); !slices.Contains(owners, owner) {
				owners = append(owners, owner)
			}
		}
		m.prepare(hooks, func(owner *Object) bool { return owner == nil || !slices.Contains(owners, owner) || len(groups) == 1 })
		otherwise := m.site.Cond
		for _, owner := range owners {
			if len(groups) == 1 {
				m.runCommands(groups[owner])
			} else if groups[owner] != nil {
				when, rest := otherwise.Maybe()
				otherwise = rest
				m.Under(when, func() {
					m.prepare(hooks, func(other *Object) bool { return owner != nil && other == owner })
					m.runCommands(groups[owner])
				})
			}
		}
	}
}

// nearestHook returns the command whose hook prepares another, or nil if that is not known.
func (m *Machine) nearestHook(command *Object, hooks []parkedFunc) *Object {
	for depth := 0; command != nil && depth < maxRecursion; command, depth = m.parents[command], depth+1 {
		if slices.ContainsFunc(hooks, func(hook parkedFunc) bool { return hook.owner == command }) {
			return command
		}
	}
	// A command that is not seen to be added hangs below the root.
	i := slices.IndexFunc(hooks, func(hook parkedFunc) bool { return hook.owner != nil && m.parents[hook.owner] == nil })
	if i < 0 {
		return nil
	}
	return hooks[i].owner
}

func (m *Machine) prepare(hooks []parkedFunc, chosen func(owner *Object) bool) {
	for _, p := range hooks {
		overridden := slices.ContainsFunc(hooks, func(other parkedFunc) bool {
			return p.owner != nil && other.owner != nil && m.parents[other.owner] == p.owner
		})
		if when := m.site.Cond; chosen(p.owner) {
			if overridden {
				when, _ = when.Maybe()
			}
			m.Under(when, func() { m.runParked(p) })
		}
	}
}

func (m *Machine) runCommands(parked []parkedFunc) {
	otherwise := m.site.Cond
	commands := map[*Object]*Cond{}
	for _, p := range parked {
		fn := m.unlessRepeated(p.fn)
		if p.fn = fn; fn == nil {
			continue
		}
		if commands[p.owner] == nil {
			commands[p.owner], otherwise = otherwise.Maybe()
		}
		commands[p.owner] = m.Under(commands[p.owner], func() { m.inBackground(p.fn, func() { m.runParked(p) }) })
	}
}

func (m *Machine) runParked(p parkedFunc) {
	if !m.run.lasting {
		// A command is an entry point of its own, but a client's hook belongs to the code that set it.
		m.site.Frame, m.site.Instr = p.site.Frame, p.site.Instr
	}
	outer := m.command
	m.command = m.site.Cond
	m.later(CalledBack, func() { m.callWith(p.fn, 0) })
	m.command = outer
}

// DropParked forgets the functions that [Machine.RunParked] would call.
func (m *Machine) DropParked() { m.parked = nil }

// unlessRepeated returns the function to run for a parked one, or nil if an earlier run stands for it. An
// interactive program builds its commands over and over, so in time what they capture is taken for unknown.
func (m *Machine) unlessRepeated(fn *Value) *Value {
	req := pendingCall{free: fn.Args}
	earlier := m.run.parked[fn.Sym]
	if len(earlier) >= maxRepeats && !m.leads(fn, 3) || len(earlier) >= maxContexts {
		m.generalise(&req, false)
		generalised := *fn
		generalised.Args, fn = req.free, &generalised
	}
	key := m.keyOf(&req)
	if m.run.parked == nil {
		m.run.parked = map[*Symbol][]uint64{}
	}
	if i := slices.Index(earlier, key); i >= 0 && key != unique && slices.Contains(earlier[i+1:], key) {
		return nil
	} else if len(earlier) > 2*maxContexts {
		m.gap(fn.Sym.Name+" is left to a library more often than the evaluator follows", true)
		return nil
	}
	m.run.parked[fn.Sym] = append(earlier, key)
	return fn
}

package flow

// A parkedFunc was stored in a library's struct, as a command's Run is. The
// library calls it at a time that the evaluator cannot see.
type parkedFunc struct {
	fn       *Value
	owner    *Object
	site     Site // of the store
	prepares bool // it is a hook that runs before any command
}

// RunParked calls the functions that were stored in libraries' structs. Hooks
// that prepare run first. The others exclude each other unless they share a
// struct, as the subcommands of a program do.
func (m *Machine) RunParked() {
	for len(m.parked) > 0 {
		parked := m.parked
		m.parked = nil
		run := func(p parkedFunc) {
			if !m.run.lasting {
				// A command is an entry point of its own, but a client's hook belongs to the code that set it.
				m.site.Frame, m.site.Instr = p.site.Frame, p.site.Instr
			}
			m.later(CalledBack, func() { m.callWith(p.fn, nil, 0) })
		}
		for _, p := range parked {
			if p.prepares {
				m.Under(m.site.Cond, func() { run(p) })
			}
		}
		otherwise := m.site.Cond
		commands := map[*Object]*Cond{}
		for _, p := range parked {
			if p.prepares || m.fixtures.idle[p.fn.Sym] || m.ranAlready(p.fn) {
				continue
			}
			if commands[p.owner] == nil {
				commands[p.owner], otherwise = otherwise.Maybe()
			}
			sought := m.fixtures.sought
			commands[p.owner] = m.Under(commands[p.owner], func() { m.aside(p.fn, func() { run(p) }) })
			if t := m.config.Testing; t != nil && m.fixtures.sought == sought && t.MayBeFixture(p.fn.Sym.Body) {
				m.fixtures.idle[p.fn.Sym] = true
			}
		}
	}
}

// DropParked forgets the functions that [Machine.RunParked] would call.
func (m *Machine) DropParked() { m.parked = nil }

// ranAlready counts a run of a parked function, and reports whether it is one
// too many: an interactive program builds its commands over and over.
func (m *Machine) ranAlready(fn *Value) bool {
	key := parkedKey{sym: fn.Sym}
	if m.leads(fn, 3) {
		key.captured = m.keyOf(&request{free: fn.Args})
	}
	if m.run.parked == nil {
		m.run.parked = map[parkedKey]int{}
	}
	m.run.parked[key]++
	return m.run.lasting && m.run.parked[key] > 2
}

type parkedKey struct {
	sym      *Symbol
	captured uint64
}

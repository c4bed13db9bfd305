package flow

import "slices"

// CallBack calls fn as a library might: perhaps, later, and with unknown
// arguments. If from is not nil, they derive from the arguments of that call.
func (m *Machine) CallBack(fn *Value, from *Call) *Value {
	var result *Value
	var labels Label
	if from != nil {
		labels = labelsOf(from.Args...)
	}
	m.aside(fn, func() {
		m.maybe(CalledBack, func() {
			m.via = from
			result = m.callWith(fn, nil, labels)
		})
	})
	return result
}

// aside runs body, which calls fn off the main line of start-up code.
func (m *Machine) aside(fn *Value, body func()) {
	if outer, before := m.skimFrom, m.run.Steps; m.run.lasting && !m.skimming() && !m.leads(fn, 3) {
		m.skimFrom, m.asides = before+asideSteps, m.asides+1
		defer func() {
			if m.skimFrom = outer; outer > 0 {
				m.skimFrom += m.run.Steps - before // its steps do not count against an aside that it is part of
			}
		}()
	}
	body()
}

// skimming reports whether an aside has grown long. From then on its loops are
// not unrolled, and it enters only the functions that are [Machine.worthSkimming].
func (m *Machine) skimming() bool { return m.skimFrom > 0 && m.run.Steps > m.skimFrom }

// leads reports whether v is, or has captured, a function that leads to what the user is after.
func (m *Machine) leads(v *Value, depth int) bool {
	return slices.ContainsFunc(m.Here().Deref(v).Leaves(), func(fn *Value) bool {
		return fn.Kind == Func && (fn.Sym.Body == nil && fn.Sym.Recv != "" && m.Own(fn.Sym.Pkg) || fn.Sym.Body != nil && m.config.Leads(fn.Sym.Body) ||
			depth > 0 && slices.ContainsFunc(fn.Args, func(free *Value) bool { return m.leads(free, depth-1) }))
	})
}

// callWith calls fn with labelled unknown values after args.
func (m *Machine) callWith(fn *Value, args []*Value, labels Label) *Value {
	for _, t := range fn.ParamTypes()[len(args):] {
		args = append(args, m.Unknown(t, "", labelsFor(t, labels)))
	}
	return m.Call(fn, args...)
}

// later runs body as code whose timing is not known, so it cannot rely on variables that change.
func (m *Machine) later(how How, body func()) {
	outer := m.epoch
	m.clock++
	m.epoch, m.how = m.clock, how
	body()
	m.epoch, m.how, m.via = outer, Directly, nil
}

// maybe is like later for code that may not run at all.
func (m *Machine) maybe(how How, body func()) {
	runs, _ := m.site.Cond.Maybe()
	m.Under(runs, func() { m.later(how, body) })
}

// send notes a value that goes into a channel. If the request has not made that channel, the
// receiver is no part of its run, and may do anything with a function or the caller's data.
func (m *Machine) send(channel, v *Value) {
	for _, leaf := range channel.Leaves() {
		switch {
		case leaf.Kind == Unknown && leaf.Text == "" && leaf.born >= m.run.start:
			leaf.labels |= v.Labels()
		case leaf.Kind != Zero && !m.run.lasting && (v.Has(FromInput|FromCredential) || v.Unbox().Kind == Func):
			m.gap("work is handed to another goroutine over a channel", false)
			return
		}
	}
}

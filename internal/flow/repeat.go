package flow

import "slices"

// stats decide whether an own function is worth running again.
type stats struct {
	active       []request // its calls on the stack
	run          *Run      // that the rest is about
	spent, most  int       // steps, in all and in one call
	precious     bool      // it has led to a call that matters by itself
	readsContext bool      // it has asked a context for a value
	skimmedIn    int       // the last aside that has called it while skimming
	earlier      map[uint64][]*Frame
	first        *pastCall // the first that took long and led to a call that matters
	gaveUp       bool
}

type pastCall struct {
	request
	frame *Frame
}

func (s *stats) costly() bool {
	if s.precious {
		return s.most > heavySteps
	}
	return s.most > cheapSteps || !s.run.lasting && s.most > cheapSteps/10 && s.spent > 2*cheapSteps
}

// admit reports whether to run a call. If not, it may return an earlier frame that stands for it.
// It may make the arguments unknown, so that this call stands for many.
func (m *Machine) admit(req *request) (earlier *Frame, ok bool) {
	sym := req.sym
	if sym.run != m.run {
		sym.run, m.counted = m.run, append(m.counted, sym)
	}
	switch {
	case m.site.Depth() >= MaxDepth:
		m.gap("calls nest deeper than the evaluator follows", true)
		return nil, false
	case m.skimming() && !m.worthSkimming(req):
		return nil, false
	case len(sym.active) == 0 && !sym.costly():
		return nil, true
	case len(sym.active) > 0 && !m.recurse(req):
		return nil, false
	case !sym.costly():
		return nil, true
	case sym.first != nil && m.reloads(&sym.first.request, req):
		return sym.first.frame, false
	}
	frames := sym.earlier[m.keyOf(req)]
	// Start-up code and guards are asked under which conditions they do things; a tool only what it does.
	if len(frames) > 0 && !sym.precious && !m.run.lasting && labelsOf(req.args...)&m.run.watched == 0 {
		return frames[0], false
	}
	for _, f := range frames {
		// A second run shows a tool that is registered twice, or gives a constructor's callers a value each.
		if len(frames) > 1 && !opposes(f.Site.Cond, m.site.Cond) {
			return f, false
		}
	}
	if len(frames) >= maxRepeats && (!sym.precious || len(frames) >= 4*maxRepeats) {
		return frames[0], false
	}
	if frames == nil && !sym.precious && len(sym.earlier) >= MaxContexts && sym.spent > m.run.maxSteps()/4 {
		if !sym.gaveUp {
			m.gap(sym.Body.Name+" is called with more different arguments than the evaluator tries", true)
		}
		sym.gaveUp = true
		return nil, false
	}
	return nil, true
}

// worthSkimming reports whether a call in a long aside may show something that the run has not seen:
// new code, a registration, or a print from this aside.
func (m *Machine) worthSkimming(req *request) bool {
	sym := req.sym
	if sym.spent+len(sym.active) == 0 || sym.precious || slices.ContainsFunc(req.args, steers) {
		return true
	}
	first := sym.skimmedIn != m.asides
	sym.skimmedIn = m.asides
	return sym.prints && first
}

// steers reports whether an argument can make a function do something new: call other code, or write elsewhere.
func steers(arg *Value) bool { return arg.Unbox().Kind == Func || arg.Unbox().Kind == Global }

// recurse reports whether a function that is on the stack should run again. It need not for
// arguments that look the same. If they keep changing, as a growing path does, they become unknown.
func (m *Machine) recurse(req *request) bool {
	sym := req.sym
	if m.isActive(req) {
		return false
	}
	if first := sym.active[0]; len(sym.active) < maxRecursion && (m.kept > first.kept || m.run.Steps-first.steps < recursionSteps) {
		return true
	}
	if len(sym.active) >= 2*maxRecursion {
		m.gap(sym.Body.Name+" calls itself with more different functions than the evaluator tries", true)
		return false
	}
	req.args, req.key = m.blur(req.args), 0
	return !m.isActive(req)
}

// isActive reports whether a call like req is on the stack.
func (m *Machine) isActive(req *request) bool {
	for i := range req.sym.active {
		outer := &req.sym.active[i]
		if m.keyOf(outer) == m.keyOf(req) || m.kept > outer.kept && m.reloads(outer, req) {
			return true
		}
	}
	return false
}

// reloads reports whether a call repeats one that has registered things, from a goroutine or callback
// such as a file watcher's, and is handed nothing that the first did not have.
func (m *Machine) reloads(first, again *request) bool {
	nothingNew := func(old, arg *Value) bool {
		return same(old, arg) || arg.Kind == Zero || arg.opaque() && arg.Labels()&^FromLibrary == 0
	}
	aside := func(f *Frame) bool { return f.Site.Time > first.site.Time && (f.How == Spawned || f.How == CalledBack) }
	return len(again.free) == 0 && slices.EqualFunc(first.args, again.args, nothingNew) &&
		!opposes(first.site.Cond, m.site.Cond) && m.site.Inside(aside) != nil
}

// blur returns arguments of which only the labels and what steers are known.
func (m *Machine) blur(args []*Value) []*Value {
	blurred := slices.Clone(args)
	for i, arg := range args {
		if !steers(arg) {
			blurred[i] = m.derive(arg.Type, arg)
		}
	}
	return blurred
}

// rehome returns the result of an earlier call as a value of the paths where at holds.
func rehome(v *Value, at *Cond) *Value {
	if v.Kind != Tuple && v.Kind != Choice && v.Kind != List {
		return v
	}
	out := *v
	switch v.Kind {
	case Tuple:
		out.Args = make([]*Value, len(v.Args))
		for i, result := range v.Args {
			out.Args[i] = rehome(result, at)
		}
	case Choice:
		out.Alts = slices.Clone(v.Alts)
		first, others := at.Maybe()
		for i := range out.Alts {
			out.Alts[i].When = others
		}
		out.Alts[0].When = first
	case List:
		out.items = new(slices.Clone(v.list()))
		for i := range *out.items {
			(*out.items)[i].when = nil
		}
	}
	return &out
}

// sawAll reports whether the call that has just returned was followed in full, and so can stand for others.
func (m *Machine) sawAll() bool { return m.run.Steps <= m.run.maxSteps() && !m.skimming() }

func (m *Machine) remember(req *request, f *Frame, steps int, kept bool) {
	sym := req.sym
	sym.precious = sym.precious || kept
	sym.spent, sym.most = sym.spent+steps, max(sym.most, steps)
	if sym.costly() && m.sawAll() {
		if sym.earlier == nil {
			sym.earlier = map[uint64][]*Frame{}
		}
		if kept && steps > heavySteps && sym.first == nil {
			sym.first = &pastCall{*req, f}
		}
		sym.earlier[m.keyOf(req)] = append(sym.earlier[m.keyOf(req)], f)
	}
}

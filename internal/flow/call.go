package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A request is a call that is about to be made.
type request struct {
	sym      *Symbol
	args     []*Value
	free     []*Value
	typeArgs []*summary.Type
	bound    map[string]*summary.Type
	sig      *summary.Type
	iface    *summary.Callee
	fn       *Value // a function value that is not known
	guessed  bool

	key uint64 // see [Machine.keyOf]; 0 until it is needed
	// These are the machine's, as the call is made.
	contextWrites uint64
	kept, steps   int
	site          Site
}

func (m *Machine) evalCall(f *Frame, in *summary.Instr) *Value {
	args := m.operands(f, in.Args)
	switch in.Op {
	case summary.OpGo:
		fn := args[:min(1, len(args))]
		if in.Aux >= 0 {
			fn = []*Value{{Kind: Func, Sym: m.callee(f.sym.linked, in.Aux), Args: args}}
		}
		m.aside(fn[0], func() { m.maybe(Spawned, func() { m.dispatch(f, in, args) }) })
		return unset
	case summary.OpDefer:
		site := m.site
		f.deferred = append(f.deferred, func() {
			m.site = site
			m.how = Deferred
			m.dispatch(f, in, args)
			m.how = Directly
		})
		return unset
	}
	return m.dispatch(f, in, args)
}

// dispatch makes the call that an instruction asks for. It returns nil if that does not return.
func (m *Machine) dispatch(f *Frame, in *summary.Instr, args []*Value) *Value {
	if in.Aux < 0 {
		return m.callValue(args[0], args[1:], f.typeOf(in.Type))
	}
	callee := f.sym.linked.Callees[in.Aux]
	if callee.Interface != 0 {
		return m.invoke(args[0], callee, f.typeOf(callee.Interface), args[1:])
	}
	req := request{sym: m.callee(f.sym.linked, in.Aux), args: args, typeArgs: f.typeArgs(callee)}
	if callee.Sig != 0 {
		req.sig = callee.Signature()
	}
	if body := req.sym.Body; body != nil && (body.Literal || body.Wrapper) {
		req.bound = f.bound
	}
	return m.call(req)
}

func (f *Frame) typeArgs(callee *summary.Callee) []*summary.Type {
	if len(callee.TypeArgs) == 0 {
		return nil
	}
	types := make([]*summary.Type, len(callee.TypeArgs))
	for i, ref := range callee.TypeArgs {
		types[i] = f.typeOf(ref)
	}
	return types
}

// instantiate gives a function constant the type arguments that it has in f.
func (m *Machine) instantiate(f *Frame, fn *Value) *Value {
	callee := f.sym.linked.Callees[fn.Int]
	if len(callee.TypeArgs) == 0 && len(f.bound) == 0 {
		return fn
	}
	instance := *fn
	instance.bound = f.bound
	if len(callee.TypeArgs) > 0 {
		instance.bound = bind(fn.Sym, f.typeArgs(callee))
	}
	return &instance
}

// bind names type arguments. Those of a library function are named by position.
func bind(sym *Symbol, typeArgs []*summary.Type) map[string]*summary.Type {
	bound := make(map[string]*summary.Type, len(typeArgs))
	for i, t := range typeArgs {
		if sym.Body == nil {
			bound[indexName(i)] = t
		} else if i < len(sym.Body.TypeParams) {
			bound[sym.Body.TypeParams[i]] = t
		}
	}
	return bound
}

// ParamTypes returns the types of the parameters of the function v, as far as they are known.
func (v *Value) ParamTypes() []*summary.Type {
	if body := v.Sym; v.Kind == Func && body.Body != nil {
		types := make([]*summary.Type, len(body.Body.Params))
		for i, param := range body.Body.Params {
			types[i] = body.Body.Package().Type(param.Type).Substitute(v.bound)
		}
		return types
	}
	if v.Type == nil || v.Type.Kind != summary.Signature {
		return nil
	}
	types := make([]*summary.Type, len(v.Type.Members))
	for i, param := range v.Type.Members {
		types[i] = v.Type.TypeOf(param).Substitute(v.bound)
	}
	return types
}

// Call calls the functions that fn may be. Arguments that are left out are unknown.
func (m *Machine) Call(fn *Value, args ...*Value) *Value {
	if v := m.callValue(fn, args, nil); v != nil {
		return v
	}
	return m.derive(nil)
}

// CallMethod calls a method of the value that the interface v holds.
func (m *Machine) CallMethod(v *Value, name string, args ...*Value) *Value {
	if result := m.invoke(v, &summary.Callee{Name: name}, v.Type, args); result != nil {
		return result
	}
	return m.derive(nil)
}

// callEach makes a call for each alternative of v, under the condition that v is that.
// An alternative that is nil would panic, and is left out.
func (m *Machine) callEach(v *Value, call func(*Value) *Value) *Value {
	if v.Kind != Choice {
		return call(v)
	}
	at, how := m.site.Cond, m.how
	options := slices.DeleteFunc(slices.Clone(v.Options(at)), func(alt Alt) bool { return alt.Value.Kind == Zero })
	switch len(options) {
	case 0:
		return call(unset)
	case 1:
		return call(options[0].Value)
	}
	var results []Alt
	for _, alt := range options {
		m.Under(at.And(alt.When), func() {
			m.how = how
			if result := call(alt.Value); result != nil {
				results = append(results, Alt{result, at.And(alt.When)})
			}
		})
	}
	if len(results) == 0 {
		return nil
	}
	return Choose(results...)
}

func (m *Machine) callValue(fn *Value, args []*Value, result *summary.Type) *Value {
	return m.callEach(fn, func(fn *Value) *Value {
		switch fn.Kind {
		case Box:
			return m.callValue(fn.Args[0], args, result)
		case List:
			return m.yield(fn, args)
		case Func:
			req := request{sym: fn.Sym, args: args, free: fn.Args, bound: fn.bound, sig: fn.Type}
			for i := 0; fn.Sym.Body == nil && fn.bound[indexName(i)] != nil; i++ {
				req.typeArgs = append(req.typeArgs, fn.bound[indexName(i)])
			}
			return m.call(req)
		}
		req := request{sym: m.symbol(Symbol{}), args: args, fn: fn}
		if fn.Type != nil && fn.Type.Kind == summary.Signature {
			req.sig = fn.Type
		}
		v := m.call(req)
		if v != nil && v.Kind != Tuple && result != nil && result.Kind == summary.Tuple {
			return m.derive(result, v) // its signature was not known
		}
		return v
	})
}

// yield ranges over a List that stands for an iterator.
func (m *Machine) yield(list *Value, args []*Value) *Value {
	if len(args) == 0 {
		return unset
	}
	for _, it := range m.Here().Items(list) {
		values := []*Value{it.Value}
		if it.Value.Kind == Tuple {
			values = it.Value.Args
		}
		m.Under(it.When, func() { m.Call(args[0], values...) })
	}
	return unset
}

// call makes a call to one function. It returns nil if that does not return.
func (m *Machine) call(req request) *Value {
	how, via := m.how, m.via
	m.how, m.via = Directly, nil
	if req.guessed {
		how = Guessed
	}
	if req.sym.Body != nil && req.sym.model == nil {
		return m.callOwn(req, how, via)
	}
	// A model may count on all its arguments, whoever calls it.
	for req.sig != nil && len(req.args) < len(req.sig.Members)+side(req.sym.Recv == "") {
		req.args = append(slices.Clip(req.args), m.Unknown(nil, "", 0))
	}
	c := &Call{Site: m.tick(), Symbol: req.sym, Fn: req.fn, Args: req.args, TypeArgs: req.typeArgs, Sig: req.sig, Interface: req.iface, How: how}
	if req.sym.Pkg != "" || req.sym.ID == "" || req.sym.Recv != "" || recordedBuiltins[req.sym.ID] {
		m.run.Calls = append(m.run.Calls, c)
		if req.sym.prints {
			m.printed++
		}
		if !req.sym.pure || req.sym.prints {
			m.effects++
		}
	}
	if req.sym.model != nil {
		c.Result = req.sym.model(m, c)
	} else {
		c.Result = m.Default(c)
	}
	if c.Result == nil {
		c.Result = m.Results(c)
	}
	m.site.Frame, m.site.Instr = c.Frame, c.Instr
	if summary.Exits(req.sym.ID) {
		return nil
	}
	return c.Result
}

func (m *Machine) callOwn(req request, how How, via *Call) *Value {
	sym, site := req.sym, m.tick()
	if sym.filter && filters(sym.Body, req.args, m.run.watched) {
		return m.unknownResults(sym.Body.Signature(), req.args)
	}
	if first := m.rebuilt[site.Instr]; first != nil && first.Func == sym.Body && first.Site.Time < m.run.start && !m.run.lasting {
		return rehome(first.Result, site.Cond)
	}
	req.contextWrites, req.kept, req.steps, req.site = m.contextWrites, m.kept, m.run.Steps, site
	earlier, ok := m.admit(&req)
	if earlier != nil {
		if sym.readsContext {
			m.contextReads++
		}
		if sym.prints {
			m.printed++
		}
		if site.Depth()+1 < earlier.depth && earlier.Site.Frame != nil {
			earlier.Site.Frame, earlier.Site.Instr, earlier.depth = site.Frame, site.Instr, site.Depth()+1 // a shorter way there
		}
		if opposes(earlier.Site.Cond, site.Cond) {
			return rehome(earlier.Result, site.Cond)
		}
		return earlier.Result
	}
	if !ok {
		return m.unknownResults(sym.Body.Signature(), req.args)
	}
	f := &Frame{Func: sym.Body, Site: site, Args: req.args, How: how, Via: via, depth: site.Depth() + 1, bound: req.bound}
	if len(req.typeArgs) > 0 {
		f.bound = bind(sym, req.typeArgs)
	}
	m.run.Frames = append(m.run.Frames, f)
	var returns *Cond
	if m.config.Testing != nil {
		returns = m.runInTest(f, &req)
	} else {
		returns = m.runFrame(f, &req)
	}

	m.site = site
	if returns != nil {
		m.site.Cond = returns
	} else if sym.Body.Blocks[0].Fails {
		return nil
	}
	return f.Result
}

// runFrame runs a call that has been admitted, and notes what later calls of its function can be spared.
// It returns the condition under which the call returns, or nil.
func (m *Machine) runFrame(f *Frame, req *request) *Cond {
	sym, kept, built, effects, printed, reads := req.sym, req.kept, m.built, m.effects, m.printed, m.contextReads
	outer := m.settingUp
	sym.active, m.settingUp = append(sym.active, *req), outer || sym.setsUp
	returns := m.execute(f, sym, req.free)
	last := len(sym.active) - 1
	req.key, sym.active, m.settingUp = sym.active[last].key, sym.active[:last], outer
	sym.readsContext, sym.prints = sym.readsContext || m.contextReads != reads, sym.prints || m.printed != printed
	steps := m.run.Steps - req.steps

	if m.effects == effects && steps > filterSteps && m.sawAll() && filters(sym.Body, req.args, m.run.watched) && wordless(f.Result, req.args) {
		sym.filter, f.Result = true, m.unknownResults(sym.Body.Signature(), req.args)
	}
	if !m.run.lasting && steps > heavySteps && m.built > built && m.built-built == m.kept-kept {
		m.rebuilt[f.Site.Instr] = f
	}
	m.remember(req, f, steps, m.kept != kept)
	return returns
}

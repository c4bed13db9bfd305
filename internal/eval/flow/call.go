package flow

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A pendingCall is a call that is about to be made.
type pendingCall struct {
	sym      *Symbol
	args     []*Value
	free     []*Value
	typeArgs []*summary.Type
	bound    map[string]*summary.Type
	sig      *summary.Type
	iface    *summary.Callee
	fn       *Value // a function value that is not known
	guessed  bool

	task          *task           // the goroutine that makes it, or nil
	places        map[*Object]int // that its key has the content of
	shape         uint64          // see [Machine.noteSetUp]
	cutoff        int64           // see [Machine.addressCutoff]
	general       bool            // its arguments have been generalised
	given         []*Value        // what they were before
	callersWithin *Cond           // set if it is to stand for the calls under all conditions within this one
	frame         *Frame

	key uint64 // see [Machine.keyOf]; 0 until it is needed
	// These are the machine's, as the call is made.
	contextWrites uint64
	stores        int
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
		m.spawn(Spawned, true, fn[0], func() { m.dispatch(f, in, args) })
		return unset
	case summary.OpDefer:
		m.deferCall(f, in, args)
		return unset
	}
	return m.dispatch(f, in, args)
}

// dispatch makes the call that an instruction asks for. It returns nil if that does not return.
func (m *Machine) dispatch(f *Frame, in *summary.Instr, args []*Value) *Value {
	if in.Aux < 0 {
		return m.callValue(args[0], args[1:], f.typeOf(in.Type))
	}
	callee := f.linked.Callees[in.Aux]
	if callee.Interface != 0 {
		return m.invoke(args[0], callee, f.typeOf(callee.Interface), args[1:])
	}
	req := pendingCall{sym: m.callee(f.linked, in.Aux), args: args, typeArgs: f.typeArgs(callee)}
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
			req := pendingCall{sym: fn.Sym, args: args, free: fn.Args, bound: fn.bound, sig: fn.Type}
			for i := 0; fn.Sym.Body == nil && fn.bound[indexName(i)] != nil; i++ {
				req.typeArgs = append(req.typeArgs, fn.bound[indexName(i)])
			}
			return m.call(req)
		}
		if fn.Kind == Result && fn.Call.CutsText() && len(args) == 1 && args[0].Kind == Func {
			return m.yield(piecesOf(fn, args[0].ParamTypes()[0]), args)
		}
		if fn.Kind != Result && (fn.Type.Is("context.CancelFunc") || fn.Type.Is("context.CancelCauseFunc")) {
			return unset
		}
		req := pendingCall{sym: m.symbol(Symbol{}), args: args, fn: fn}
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
	each := func(int) bool {
		goesOn := m.site.Cond
		for _, it := range m.Here().Items(list) {
			values, more := []*Value{it.Value}, unset
			if it.Value.Kind == Tuple {
				values = it.Value.Args
			}
			m.Under(goesOn.And(it.When), func() { more = m.Call(args[0], values...) })
			switch wantsMore, known := decide(more, goesOn); {
			case known && !wantsMore && !it.Many && it.When == goesOn:
				return false
			case !known || !wantsMore:
				goesOn, _ = m.site.Cond.Maybe()
			}
		}
		return false
	}
	if kept := m.kept; slices.ContainsFunc(list.list(), item.vague) {
		m.repeatedly(each, func() bool { return m.kept == kept })
	} else {
		each(0)
	}
	return unset
}

// call makes a call to one function. It returns nil if that does not return.
func (m *Machine) call(req pendingCall) *Value {
	how, via := m.how, m.via
	m.how, m.via, m.calledAt = Directly, nil, m.now()
	if req.guessed {
		how = Guessed
	}
	if m.noteCalled(req.sym); req.sym.Body != nil && req.sym.model == nil && !m.describesInTest(req.sym.Body) {
		if m.config.Libraries.AddsNothing(req.sym.Body, req.args) {
			return m.derive(nil)
		}
		return m.callOwn(req, how, via)
	}
	// A model may count on all its arguments, whoever calls it.
	for req.sig != nil && len(req.args) < len(req.sig.Members)+side(req.sym.Recv == "") {
		req.args = append(slices.Clip(req.args), m.Unknown(nil, "", 0))
	}
	c := &Call{
		Site: m.tick(), Symbol: req.sym, Fn: req.fn, Args: req.args,
		TypeArgs: req.typeArgs, Sig: req.sig, Interface: req.iface, How: how,
	}
	if req.sym.Pkg != "" || req.sym.ID == "" || req.sym.Recv != "" || recordedBuiltins[req.sym.ID] {
		m.run.Calls = append(m.run.Calls, c)
		if req.sym.prints {
			m.printed++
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
	if m.site.Frame, m.site.Instr = c.Frame, c.Instr; !req.sym.described || m.decodes(req.sym) {
		m.callHooks(c)
	}
	if summary.Exits(req.sym.ID) {
		return nil
	}
	return c.Result
}

func (m *Machine) callOwn(req pendingCall, how How, via *Call) *Value {
	sym, site := req.sym, m.tick()
	if m.filters(&req) {
		return m.unknownResults(sym.Body.Signature(), req.args)
	}
	req.contextWrites, req.kept, req.steps, req.site, req.task = m.contextWrites, m.kept, m.run.Steps, site, m.goroutine()
	req.stores = len(m.run.Stores)
	earlier, ok := m.shouldRun(&req)
	if earlier != nil && earlier.handling&summary.ReadsResults >= handlingOf(site, how)&summary.ReadsResults {
		if result := m.reuse(earlier, &req); result != nil {
			if labelsOf(req.args...)&(FromInput|FromRequest) != 0 {
				m.run.Repeats = append(m.run.Repeats, Repeat{site, req.args, earlier.Frame})
			}
			return result
		}
	}
	if !ok && earlier == nil {
		return m.unknownResults(sym.Body.Signature(), req.args)
	}
	site.Time = m.tick().Time // after any copies of its arguments
	f := &Frame{
		Func: sym.Body, Site: site, Args: req.args, How: how, Via: via,
		depth: site.Depth() + 1, bound: req.bound, handling: handlingOf(site, how),
	}
	if len(req.typeArgs) > 0 {
		f.bound = bind(sym, req.typeArgs)
	}
	m.run.Frames = append(m.run.Frames, f)
	if m.config.Testing != nil && m.config.Testing.Skips(f.Func) {
		f.Result, f.End = m.unknownResults(f.Func.Signature(), req.args), m.now()
		return f.Result
	}
	tests := len(m.run.Tests)
	returns := m.runFrame(f, &req)
	if returns != nil && m.onlyBuilds(&req, m.run.Tests[tests:]) {
		f.Result, returns = resetConds(f.Result, site.Cond), site.Cond // the ways through it are too many to be of use
	}
	if m.site = site; returns == nil && sym.Body.Blocks[0].Fails {
		return nil
	} else if returns != nil && req.callersWithin == nil {
		m.site.Cond = returns
	}
	return f.Result
}

// runFrame runs a call that is not to be left out, and notes what later calls of its function can be spared.
// It returns the condition under which the call returns, or nil.
func (m *Machine) runFrame(f *Frame, req *pendingCall) (returns *Cond) {
	sym := req.sym
	printed, reads, settingUp, oldest, epoch := m.printed, m.contextReads, m.settingUp, m.oldest, m.epoch
	if req.frame = f; req.general {
		m.epoch = m.now()
	}
	rebuilding, predicateAt := m.rebuilding, m.predicateAt
	if predicateAt == 0 && isPredicate(f.Func.Signature()) && !m.config.Exhaustive && !m.config.Leads(f.Func) {
		m.predicateAt = m.run.Steps
	}
	m.noteSetUp(req)
	sym.active, m.oldest = append(sym.active, *req), f.Site.Time
	var past *pastCall
	if !req.general && (req.key == 0 || req.key == unique) {
		returns = m.executeAll(f, req)
	} else {
		past = &pastCall{
			Frame: f, general: req.general, coarse: m.onlyHandlesData(), task: req.task,
			command: cmp.Or(m.command, m.run.Cond), cutoff: m.addressCutoff(req), places: req.places,
		}
		if req.callersWithin != nil {
			m.site.Cond, _ = req.callersWithin.Maybe()
			past.callers, f.Site.Cond = req.callersWithin, m.site.Cond
		}
		m.logged(past, func() { returns = m.executeAll(f, req) })
	}
	sym.active, m.settingUp, m.rebuilding, m.epoch = sym.active[:len(sym.active)-1], settingUp, rebuilding, epoch
	m.predicateAt = predicateAt
	sym.readsContext, sym.prints = sym.readsContext || m.contextReads != reads, sym.prints || m.printed != printed
	if req.general && past.changes {
		m.site = req.site
		m.invalidate(req.given, m.addressCutoff(req), &past.changed)
	}
	m.oldest = min(oldest, m.oldest)
	m.keepSetUp(req)
	m.remember(req, past)
	return returns
}

// executeAll runs a function, and once more for the calls of itself that were left out. Those may
// have found, and left, any of the values that it has stored in variables which are not its own.
func (m *Machine) executeAll(f *Frame, req *pendingCall) *Cond {
	returns := m.execute(f, req.sym, req.free)
	if !f.reentered || m.oldest >= f.Site.Time || m.kept != req.kept {
		return returns
	}
	m.site.Cond, _ = f.Site.Cond.Maybe()
	second := &Frame{Func: f.Func, Site: m.tick(), Args: f.Args, How: f.How, Via: f.Via, depth: f.depth, bound: f.bound, handling: f.handling}
	m.run.Frames = append(m.run.Frames, second)
	m.withUncertainStores(f.Site.Time, func() { m.later(Directly, func() { m.execute(second, req.sym, req.free) }) })
	m.site = f.Site
	f.Result = m.anyOf([]*Value{f.Result, second.Result})
	return f.Site.Cond
}

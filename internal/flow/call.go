package flow

import (
	"cmp"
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
	if run, limit := m.run, m.run.maxSteps; run.lasting && !m.leads(fn, 3) {
		// Its steps do not count against an aside that it is part of.
		before := run.Steps
		run.maxSteps = min(run.limit(), before+asideSteps)
		defer func() { run.maxSteps = min(run.limit(), limit+run.Steps-before) }()
	}
	body()
}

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
		if v := m.call(req); req.sig != nil || result == nil || result.Kind != summary.Tuple || v == nil || v.Kind == Tuple {
			return v
		} else {
			return m.derive(result, v)
		}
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

// invoke calls a method through an interface of the given type.
func (m *Machine) invoke(receiver *Value, method *summary.Callee, iface *summary.Type, args []*Value) *Value {
	return m.callEach(receiver, func(v *Value) *Value {
		switch {
		case v.Kind == Box:
			return m.callMethod(v, method, args, false)
		case v.Kind == Pointer && m.Declaration(v.Obj.Type) != nil:
			// A type parameter that is not bound leaves a value unboxed.
			return m.callMethod(&Value{Kind: Box, Type: v.Obj.Type, Args: []*Value{v}, NonNil: true}, method, args, false)
		case iface != nil && iface.Kind != summary.Interface && iface.Kind != summary.TypeParam:
			return m.callMethod(&Value{Kind: Box, Type: iface, Args: []*Value{v}}, method, args, false)
		}
		if v.Symbolic() && v.Type != nil && v.Type.Kind == summary.Interface && v.Type.Pkg != "" {
			iface = v.Type
		}
		if iface != nil && m.Own(iface.Pkg) {
			if result, ok := m.guess(iface, method, args); ok {
				return result
			}
		}
		like := Symbol{ID: method.ID, Pkg: method.Pkg, Recv: method.Recv, Name: method.Name}
		if iface != nil && iface.Pkg != "" && (like.ID == "" || m.Own(like.Pkg)) {
			like = methodSymbol(iface, method.Name)
		} else if like.ID == "" {
			like.ID, like.Recv = "interface."+method.Name, "interface"
		}
		if m.Own(like.Pkg) {
			m.gap("no implementation of "+like.Recv+"."+like.Name+" is in sight", false)
		}
		return m.call(request{sym: m.symbol(like), args: append([]*Value{v}, args...), sig: signatureOf(method), iface: method})
	})
}

func signatureOf(method *summary.Callee) *summary.Type {
	if method.Package() == nil {
		return nil
	}
	return method.Signature()
}

func methodSymbol(t *summary.Type, name string) Symbol {
	t = t.Deref()
	return Symbol{ID: t.ID + "." + name, Pkg: t.Pkg, Recv: cmp.Or(t.Name, "struct"), Name: name}
}

// guess calls a method of each type that the program binds to an own interface.
func (m *Machine) guess(iface *summary.Type, method *summary.Callee, args []*Value) (*Value, bool) {
	boxes := m.wired[iface.ID]
	if len(boxes) == 0 && m.config.Whole {
		// An injector may bind it by reflection.
		for _, box := range m.wired[""] {
			if m.implements(box.Type, iface) {
				boxes = append(boxes, box)
			}
		}
	}
	if len(boxes) == 0 || len(boxes) > maxGuesses {
		return nil, false
	}
	alts := make([]Alt, len(boxes))
	otherwise := m.site.Cond
	for i, box := range boxes {
		alts[i].Value = box
		alts[i].When, otherwise = otherwise.Maybe()
	}
	return m.callEach(Choose(alts...), func(box *Value) *Value { return m.callMethod(box, method, args, true) }), true
}

// callMethod calls a method of the concrete value in box.
func (m *Machine) callMethod(box *Value, method *summary.Callee, args []*Value, guessed bool) *Value {
	receiver := box.Args[0]
	declared, found := m.methodOf(box.Type, method.Name)
	if found == nil {
		if fn, ok := receiver.Only(); ok && fn.Kind == Func || box.Type.Kind == summary.Signature {
			return m.callValue(receiver, args, nil) // an adapter such as http.HandlerFunc
		}
		sym := m.symbol(methodSymbol(box.Type, method.Name))
		return m.call(request{sym: sym, args: append([]*Value{receiver}, args...), sig: signatureOf(method), iface: method})
	}
	callee := declared.Package().Callees[found.Callee]
	isAddress, t := box.Type.Kind == summary.Pointer || box.NonNil, declared
	typeArgs := box.Type.Deref().Args()
	for _, name := range found.Path {
		var embedded *summary.Type
		if t != nil {
			if i := slices.IndexFunc(t.Members, func(member summary.Member) bool { return member.Name == name }); i >= 0 {
				embedded = t.TypeOf(t.Members[i])
			}
		}
		inline := embedded != nil && embedded.Kind != summary.Pointer && embedded.Kind != summary.Interface
		if isAddress && inline {
			receiver = each(receiver, m.site.Cond, func(v *Value) *Value {
				return m.fieldAddr(v, &fieldInfo{name: name, own: true}, embedded)
			})
		} else {
			receiver, isAddress = m.Here().Field(receiver, name), !inline
		}
		if embedded != nil && embedded.Kind == summary.Interface {
			return m.invoke(receiver, method, embedded, args)
		}
		if t = m.Declaration(embedded.Deref()); embedded != nil {
			typeArgs = embedded.Deref().Args()
		}
	}
	if isAddress && !found.Pointer {
		receiver = m.Here().Deref(receiver)
	}
	return m.call(request{
		sym: m.callee(m.link(declared.Package()), found.Callee), args: append([]*Value{receiver}, args...),
		typeArgs: typeArgs, sig: callee.Signature(), iface: method, guessed: guessed,
	})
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
	c := &Call{Site: m.tick(), Symbol: req.sym, Fn: req.fn, Args: req.args, TypeArgs: req.typeArgs, Sig: req.sig, Interface: req.iface, How: how}
	if req.sym.Pkg != "" || req.sym.ID == "" || req.sym.Recv != "" || recordedBuiltins[req.sym.ID] {
		m.run.Calls = append(m.run.Calls, c)
		if !req.sym.pure || prints(req.sym) {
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
	filtering := filters(sym.Body, req.args, m.run.watched)
	if filtering && sym.filter {
		return m.unknownResults(sym.Body.Signature(), req.args)
	}
	if first := m.rebuilt[site.Instr]; first != nil && first.Func == sym.Body && first.Site.Time < m.run.start && !m.run.lasting {
		return rehome(first.Result, site.Cond)
	}
	key, earlier, ok := m.admit(req)
	if earlier != nil {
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
	if m.config.Skips != nil && m.config.Skips(sym.Body) {
		f.Result, f.End = m.unknownResults(sym.Body.Signature(), req.args), m.now()
		return f.Result
	}

	steps, kept, built, effects := m.run.Steps, m.kept, m.built, m.effects
	sym.active = append(sym.active, key)
	returns := m.executeWithReserve(f, sym, req.free)
	sym.active = sym.active[:len(sym.active)-1]
	if filtering && m.effects == effects && m.run.Steps-steps > filterSteps && m.run.Steps <= m.run.maxSteps && wordless(f.Result, req.args) {
		sym.filter, f.Result = true, m.unknownResults(sym.Body.Signature(), req.args)
	}
	if !m.run.lasting && m.run.Steps-steps > heavySteps && m.built > built && m.built-built == m.kept-kept {
		m.rebuilt[site.Instr] = f
	}
	m.remember(req, key, f, m.run.Steps-steps, m.kept != kept)

	m.site = site
	if returns != nil {
		m.site.Cond = returns
	} else if sym.Body.Blocks[0].Fails {
		return nil
	}
	return f.Result
}

// Results returns symbolic results for a call, labelled as its arguments are.
func (m *Machine) Results(c *Call) *Value {
	labels := labelsOf(c.Args...)
	if !c.pure {
		labels |= FromLibrary
	}
	result := func(i int, t *summary.Type) *Value {
		return &Value{Kind: Result, Int: int64(i), Call: c, Type: t, labels: labelsFor(t, labels), born: m.clock}
	}
	if c.Sig == nil {
		return result(0, nil)
	}
	results := make([]*Value, len(c.Sig.Results))
	for i, member := range c.Sig.Results {
		t := c.Sig.TypeOf(member)
		if c.Frame != nil {
			t = t.Substitute(c.Frame.bound)
		}
		results[i] = result(i, t)
	}
	return pack(results)
}

// labelsFor keeps labels off contexts, which go everywhere.
func labelsFor(t *summary.Type, labels Label) Label {
	if t != nil && t.ID == "context.Context" {
		return 0
	}
	return labels
}

// Default does what a library function that has no model may do: call the
// functions that it is given, and fill in what its arguments point to.
func (m *Machine) Default(c *Call) *Value {
	if v := m.pointerHelper(c); v != nil {
		return v
	}
	c.Result = m.Results(c)
	for _, arg := range c.Args {
		m.callBackAll(arg, c, true)
	}
	if !c.pure {
		source := &Value{Kind: Result, Int: -1, Call: c, labels: labelsOf(c.Args...) | FromLibrary, born: m.clock}
		if decodes(c.Symbol) {
			source.labels = labelsOf(c.Args...)
		}
		m.presetDefaults(c)
		for _, arg := range c.Params() {
			m.fill(arg, source, m.site.Cond, 0)
		}
	}
	return c.Result
}

func (m *Machine) callBackAll(arg *Value, c *Call, lists bool) {
	for _, leaf := range arg.Leaves() {
		switch {
		case leaf.Kind == Func && leaf.Sym.Body != nil && !m.config.Serves(leaf.Type):
			m.provide(m.CallBack(leaf, c))
		case leaf.Kind == List && lists:
			for _, it := range leaf.list() {
				m.callBackAll(it.loc.read(m.now(), m.site.Cond), c, false)
			}
		}
	}
}

// provide notes what a constructor that an injector called has made.
func (m *Machine) provide(result *Value) {
	if v, ok := result.Nth(0).Only(); ok && m.config.Whole && m.run.lasting && v.Kind == Pointer && m.Declaration(v.Obj.Type) != nil {
		m.wire("", &Value{Kind: Box, Type: v.Obj.Type, Args: []*Value{v}, NonNil: true})
	}
}

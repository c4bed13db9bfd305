package flow

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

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
		return m.call(pendingCall{sym: m.symbol(like), args: append([]*Value{v}, args...), sig: signatureOf(method), iface: method})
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
		sym := m.symbol(methodSymbol(box.Type, method.Name))
		fn, ok := receiver.Only()
		if adapts := ok && fn.Kind == Func || box.Type.Kind == summary.Signature; adapts && (!ok || sym.ID != "net/http.HandlerFunc.ServeHTTP") {
			return m.callValue(receiver, args, nil) // an adapter of a function to an interface
		}
		return m.call(pendingCall{sym: sym, args: append([]*Value{receiver}, args...), sig: signatureOf(method), iface: method})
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
	return m.call(pendingCall{
		sym: m.callee(m.link(declared.Package()), found.Callee), args: append([]*Value{receiver}, args...),
		typeArgs: typeArgs, sig: callee.Signature(), iface: method, guessed: guessed,
	})
}

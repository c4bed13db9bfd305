package callgraph

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// A Place stands for many places in memory. Just one of its fields is set.
type Place struct {
	Global   string         // "path.Name"
	Field    string         // "path.Type.Field", in any value of the type
	Variable *summary.Instr // that makes a variable which a function literal captures
	Pointee  string         // the ID of a type: any variable of it whose address is known
	Holder   string         // the ID of a map or slice type: any variable of it
}

// A Write is code that may change a place.
type Write struct {
	Func  *summary.Func
	Instr *summary.Instr
	// Value is what it stores, if Known. A library that fills in a variable stores what it likes.
	Value summary.Ref
	Known bool
	// Element says that it changes an element of the map or slice that the place holds.
	Element bool
}

// WritesFrom returns what the functions that satisfy root, and all that they may call, can write
// to memory that was there before them. Library functions that satisfy harmless write nothing.
func (g *Graph) WritesFrom(root func(*summary.Func) bool, harmless func(*summary.Callee) bool) map[Place][]Write {
	s := &search{Graph: g, harmless: harmless, shared: map[*summary.Func]origin{}, writes: map[Place][]Write{}}
	for _, p := range g.packages {
		for _, fn := range p.Funcs {
			if root(fn) {
				s.reach(fn, rootOrigins(fn))
			}
		}
	}
	for len(s.queue) > 0 {
		fn := s.queue[0]
		s.queue = s.queue[1:]
		s.follow(fn)
	}
	for _, p := range g.packages {
		for _, fn := range p.Funcs {
			if s.shared[fn] != 0 {
				s.collect(fn)
			}
		}
	}
	return s.writes
}

// rootOrigins leaves out what a library makes for each request.
func rootOrigins(fn *summary.Func) origin {
	if fn.Method != "" {
		return captured | parameter(0)
	}
	return captured
}

type search struct {
	*Graph
	harmless func(*summary.Callee) bool
	shared   map[*summary.Func]origin // where each function that is reached may get old memory from
	queue    []*summary.Func
	writes   map[Place][]Write
}

func (s *search) reach(fn *summary.Func, shared origin) {
	if shared |= s.shared[fn] | anywhere; shared != s.shared[fn] {
		s.shared[fn], s.queue = shared, append(s.queue, fn)
	}
}

func (s *search) isShared(fn *summary.Func, ref summary.Ref) bool {
	return s.originOf(fn, ref)&s.shared[fn] != 0
}

func (s *search) follow(fn *summary.Func) {
	for i := range fn.Code {
		in := &fn.Code[i]
		if in.Op == summary.OpClosure && slices.ContainsFunc(in.Args[1:], func(ref summary.Ref) bool { return s.isShared(fn, ref) }) {
			if literal := s.named(fn, in.Args[0]); literal != nil {
				s.reach(literal, captured)
			}
		}
		if !isCall(in) {
			continue
		}
		targets, args := s.targets(fn, in)
		if len(targets) == 0 {
			continue
		}
		var shared origin
		if in.Aux < 0 && s.named(fn, in.Args[0]) == nil {
			shared = captured
		}
		for i, arg := range args {
			if kind := typeOf(fn, arg).Kind; (kind == summary.Invalid || kind > summary.String) && s.isShared(fn, arg) {
				shared |= parameter(i)
			}
		}
		for _, target := range targets {
			s.reach(target, shared)
		}
	}
	// A library may call a function that it is handed.
	for i, c := range fn.Consts {
		if c.Kind == summary.ConstFunc {
			if value := s.named(fn, ^summary.Ref(i)); value != nil {
				s.reach(value, 0)
			}
		}
	}
}

func (s *search) collect(fn *summary.Func) {
	for i := range fn.Code {
		switch in := &fn.Code[i]; {
		case in.Op == summary.OpStore:
			s.note(in.Args[0], Write{Func: fn, Instr: in, Value: in.Args[1], Known: true})
		case in.Op == summary.OpUpdate:
			s.noteElement(in.Args[0], Write{Func: fn, Instr: in, Value: in.Args[2], Known: true})
		case isCall(in) && in.Aux >= 0 && len(in.Args) > 0:
			s.collectCall(Write{Func: fn, Instr: in}, fn.Package().Callees[in.Aux])
		}
	}
}

// decoder matches the names of library functions that fill in what they are handed as an interface.
var decoder = regexp.MustCompile(`Unmarshal|Decode|[sS]can|Bind|Parse|Read|Load|Process|Copy|Merge|^ValueOf$`)

func (s *search) collectCall(w Write, callee *summary.Callee) {
	fn, args := w.Func, w.Instr.Args
	switch {
	case changesElements(callee):
		s.noteElement(args[0], w)
	case s.byPath[callee.Pkg] != nil || s.harmless(callee) && !isCell(callee):
	case isCell(callee):
		w.Value, w.Known = args[len(args)-1], true
		if !strings.HasPrefix(callee.Name, "Load") || callee.Name == "LoadOrStore" {
			s.note(args[0], w)
		}
	default:
		for _, arg := range spread(fn, args) {
			if fn.Instr(arg).Op == summary.OpBox {
				arg = fn.Instr(arg).Args[0]
			}
			taken := arg < 0 || fn.Instr(arg).Op == summary.OpFieldAddr || isFree(fn, arg)
			isAddress := typeOf(fn, arg).Kind == summary.Pointer || isFree(fn, arg)
			if isAddress && (taken && arg != args[0] || decoder.MatchString(callee.Name)) {
				s.note(arg, w)
			}
		}
	}
}

// spread returns the arguments of a call, with those of a variadic parameter.
func spread(fn *summary.Func, args []summary.Ref) []summary.Ref {
	list := fn.Instr(args[len(args)-1])
	if list.Op != summary.OpSlice || fn.Instr(list.Args[0]).Op != summary.OpAlloc {
		return args
	}
	args = slices.Clone(args)
	for _, in := range fn.Code {
		if in.Op == summary.OpStore && fn.Instr(in.Args[0]).Op == summary.OpIndexAddr && fn.Instr(in.Args[0]).Args[0] == list.Args[0] {
			args = append(args, in.Args[1])
		}
	}
	return args
}

func changesElements(callee *summary.Callee) bool {
	return slices.Contains([]string{"delete", "clear", "copy", "maps.Copy", "maps.Insert", "maps.DeleteFunc"}, callee.ID)
}

// isCell reports whether a method is one of a variable for goroutines to share.
func isCell(callee *summary.Callee) bool {
	return callee.Pkg == "sync/atomic" || callee.Pkg == "sync" && callee.Recv == "Map" && callee.Name != "Range"
}

func isFree(fn *summary.Func, ref summary.Ref) bool {
	return int(ref) >= len(fn.Params) && int(ref) < len(fn.Params)+int(fn.FreeVars)
}

// note records a write to an address.
func (s *search) note(address summary.Ref, w Write) {
	fn := w.Func
	if !s.isShared(fn, address) {
		return
	}
	var place Place
	switch in := fn.Instr(address); {
	case address < 0:
		place.Global = fn.Consts[^address].Text
	case isFree(fn, address):
		place.Variable = capturedVariable(fn, address)
	case in.Op == summary.OpFieldAddr:
		place.Field = fieldName(fn, in.Aux)
	case in.Op == summary.OpIndexAddr && typeOf(fn, in.Args[0]).Kind == summary.Slice:
		s.noteElement(in.Args[0], w)
		return
	case in.Op == summary.OpIndexAddr:
		w.Known = false
		s.note(in.Args[0], w)
		return
	default:
		place.Pointee = typeOf(fn, address).Deref().ID
	}
	s.writes[place] = append(s.writes[place], w)
}

// noteElement records a write to an element of a map or slice.
func (s *search) noteElement(container summary.Ref, w Write) {
	fn := w.Func
	if w.Element {
		w.Known = false // an element of an element
	}
	w.Element = true
	if !s.isShared(fn, container) {
		return
	}
	place := Place{Holder: typeOf(fn, container).ID}
	switch in := fn.Instr(container); in.Op {
	case summary.OpLoad:
		if isLocal(fn, in.Args[0]) && fn.Instr(in.Args[0]).Op == summary.OpFieldAddr {
			place = Place{Field: fieldName(fn, fn.Instr(in.Args[0]).Aux)}
		} else if !isLocal(fn, in.Args[0]) {
			s.note(in.Args[0], w)
			return
		}
	case summary.OpField:
		place = Place{Field: fieldName(fn, in.Aux)}
	case summary.OpLookup, summary.OpSlice:
		s.noteElement(in.Args[0], w)
		return
	}
	s.writes[place] = append(s.writes[place], w)
}

func fieldName(fn *summary.Func, index int32) string {
	field := fn.Package().Fields[index]
	return fn.Package().Type(field.Owner).ID + "." + field.Name
}

// capturedVariable returns the instruction that makes a free variable of a function literal, or nil.
func capturedVariable(literal *summary.Func, free summary.Ref) *summary.Instr {
	parent := literal.Package().Func(literal.ID[:max(0, strings.LastIndexByte(literal.ID, '$'))])
	if parent == nil || !literal.Literal {
		return nil
	}
	for _, in := range parent.Code {
		if in.Op != summary.OpClosure || parent.Package().Callees[parent.Consts[^in.Args[0]].Int].ID != literal.ID {
			continue
		}
		bound := in.Args[1+int(free)-len(literal.Params)]
		if isFree(parent, bound) {
			return capturedVariable(parent, bound)
		}
		for parent.Instr(bound).Op == summary.OpPhi { // the variable of a for loop is made anew for each iteration
			bound = parent.Instr(bound).Args[0]
		}
		return &parent.Code[int(bound)-len(parent.Params)-int(parent.FreeVars)]
	}
	return nil
}

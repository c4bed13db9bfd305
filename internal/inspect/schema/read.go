package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// Past these limits, the rest of a schema is Unknown.
const (
	maxDepth = 100
	maxNodes = 100_000
)

// A Reader works out the JSON of a machine's values and types.
type Reader struct {
	Machine  *flow.Machine
	Packages []*summary.Package
	Requires map[string]string // module versions, from go.mod
	// Prose returns what is known of a string that is not constant.
	Prose func(*flow.Value) string
	// Marshal finishes the JSON of one of an SDK's struct types, given the fields
	// that were set, under their keywords. It returns false for other types.
	Marshal func(t *summary.Type, fields *Node) bool

	origins []*Node // of what was put in the machine's memory
	placed  map[*flow.Value]*Node
	sources map[string]string // by file name
	types   map[string]*summary.Type
}

// atLeast compares module versions. An empty one is the newest.
func atLeast(have, want string) bool { return have == "" || semver.Compare(have, want) >= 0 }

// Read returns the JSON that v marshals to as of at. What has no position of its own gets pos.
func (r *Reader) Read(at flow.Site, v *flow.Value, pos summary.Position) *Node {
	return (&reading{Reader: r}).value(at, v, nil, pos)
}

// ReadRaw is like Read for a value that holds JSON text.
func (r *Reader) ReadRaw(at flow.Site, v *flow.Value, pos summary.Position) *Node {
	return (&reading{Reader: r}).value(at, v, rawMessage, pos)
}

var rawMessage = &summary.Type{ID: "encoding/json.RawMessage"}

// A reading is one call of Read.
type reading struct {
	*Reader
	active []*flow.Object
	nodes  int
}

// value reads v, whose type is t if that is not nil.
func (r *reading) value(at flow.Site, v *flow.Value, t *summary.Type, pos summary.Position) *Node {
	if v.Origin != nil {
		pos = cmp.Or(v.Origin.Pos(), pos)
	} else if v.Obj != nil && v.Obj.Root().Made != nil {
		pos = cmp.Or(v.Obj.Root().Made.Pos(), pos)
	}
	origin := r.placed[v]
	if origin != nil {
		pos = origin.Pos
	}
	if r.nodes++; r.nodes > maxNodes || len(r.active) > maxDepth || v.Obj != nil && v.Kind != flow.Struct && slices.Contains(r.active, v.Obj) {
		return &Node{Kind: Unknown, Pos: pos}
	}
	r.active = append(r.active, v.Obj)
	if v.Kind == flow.Pointer {
		r.active[len(r.active)-1] = nil // the struct behind it is counted
	}
	n := r.byKind(at, v, t, pos)
	r.active = r.active[:len(r.active)-1]
	n.Pos = cmp.Or(n.Pos, pos)
	if origin != nil {
		n.inherit(origin)
	}
	return n
}

// inherit gives n what only the node that it was made from knows.
func (n *Node) inherit(origin *Node) {
	n.Pos, n.Field, n.faults = origin.Pos, origin.Field, slices.Concat(origin.faults, n.faults)
	n.Open, n.Maybe = n.Open || origin.Open, n.Maybe || origin.Maybe
	if n.Kind == Unknown && origin.Kind == Unknown {
		n.Text, n.Source = origin.Text, origin.Source
	}
}

func (r *reading) byKind(at flow.Site, v *flow.Value, t *summary.Type, pos summary.Position) *Node {
	switch {
	case v.Kind == flow.Box:
		return r.value(at, v.Args[0], v.Type, pos)
	case v.Kind == flow.Choice:
		return r.choice(at, v, t, pos)
	case t != nil && t.ID == rawMessage.ID:
		return r.raw(at, v, pos)
	case t != nil && (r.hasMethod(t.Deref(), "MarshalJSON") || r.hasMethod(t.Deref(), "MarshalText") || t.ID == "encoding/json.Number" && v.Kind != flow.String):
		return unknown()
	}
	switch v.Kind {
	case flow.Zero:
		if v.Soft {
			return unknown() // other code may have set it
		}
		return r.zero(at, t, pos)
	case flow.Bool:
		return newBool(v.Int != 0)
	case flow.Int:
		return newNumber(strconv.FormatInt(v.Int, 10))
	case flow.Float:
		return cmp.Or(newNumber(v.Text), unknown())
	case flow.Pointer:
		if slices.Contains(r.active, v.Obj) {
			return unknown()
		}
		return r.value(at, at.Deref(v), cmp.Or(v.Obj.Type, t.Deref()), pos)
	case flow.Struct:
		return r.structure(at, v, cmp.Or(t, v.Type), pos)
	case flow.Map:
		return r.table(at, v, cmp.Or(t, v.Type), pos)
	case flow.List:
		return r.list(at, v, cmp.Or(t, v.Type), pos)
	}
	return r.text(v, t)
}

func (r *reading) text(v *flow.Value, t *summary.Type) *Node {
	texts := flow.Texts(v)
	text, exact := texts[0].Exact()
	switch {
	case !exact || len(texts) > 1:
		return &Node{Kind: Unknown, Text: r.Prose(v), Source: v}
	case t != nil && t.ID == "encoding/json.Number":
		return cmp.Or(newNumber(text), unknown())
	case t != nil && t.Kind == summary.Slice:
		return &Node{Kind: String, Text: base64Text(text)}
	}
	return NewString(text)
}

func (r *reading) choice(at flow.Site, v *flow.Value, t *summary.Type, pos summary.Position) *Node {
	var n *Node
	missing := false
	for _, alt := range v.Options(at.Cond) {
		if alt.Value.Kind == flow.Zero && (t == nil || scalarTypes[t.Kind] == "") {
			missing = true
			continue
		}
		one := r.value(within(at, alt.When), alt.Value, t, pos)
		if n != nil {
			one = merge(n, one)
		}
		n = one
	}
	if n == nil {
		return r.zero(at, t, pos)
	}
	if n.Maybe = n.Maybe || missing; n.Kind == Unknown {
		n.Text, n.Source = r.Prose(v), v
	}
	return n
}

func within(at flow.Site, when *flow.Cond) flow.Site {
	at.Cond = at.Cond.And(when)
	return at
}

func (r *reading) zero(at flow.Site, t *summary.Type, pos summary.Position) *Node {
	if t != nil {
		switch t.Kind {
		case summary.Bool:
			return newBool(false)
		case summary.Int, summary.Float:
			return newInt(0)
		case summary.String:
			return NewString("")
		case summary.Struct:
			return r.structure(at, flow.Nil(), t, pos)
		}
	}
	return &Node{Kind: Null}
}

// raw reads bytes that hold JSON.
func (r *reading) raw(at flow.Site, v *flow.Value, pos summary.Position) *Node {
	if call := v.From(); call != nil && v.Int == 0 && marshals(call.Symbol) {
		return r.value(within(call.Site, at.Cond), call.Arg(0), nil, pos)
	}
	if v.Kind == flow.Zero {
		return &Node{Kind: Null}
	}
	texts := flow.Texts(v)
	text, exact := texts[0].Exact()
	if !exact || len(texts) > 1 {
		return &Node{Kind: Unknown, Source: v}
	}
	literal, verbatim := r.rawLiteral(v)
	n, err := parse(text, cmp.Or(literal, pos), verbatim)
	if err != nil {
		n.Fail(Fault{Kind: BadJSON, Problem: "raw JSON does not parse (" + err.Error() + ")", Remedy: "correct the JSON; a string needs its own quotes"})
	}
	return n
}

func marshals(sym *flow.Symbol) bool {
	return strings.HasPrefix(sym.Name, "Marshal") && sym.Recv == "" && isJSONPackage(sym.Pkg)
}

func isJSONPackage(path string) bool {
	return strings.HasSuffix(path, "/json") || strings.HasSuffix(path, "/go-json") ||
		path == "github.com/json-iterator/go" || path == "github.com/bytedance/sonic"
}

func elemOf(t *summary.Type) *summary.Type {
	if t == nil || t.Kind != summary.Map && t.Kind != summary.Slice && t.Kind != summary.Array {
		return nil
	}
	return t.Elem()
}

func (r *reading) table(at flow.Site, v *flow.Value, t *summary.Type, pos summary.Position) *Node {
	entries, complete := at.Entries(v)
	n := &Node{Kind: Object, Pos: pos, Open: !complete}
	for _, entry := range entries {
		name, known := entry.Key.Str()
		if !known {
			n.Open = true
			continue
		}
		where := pos
		if origin := entry.Key.Unbox().Origin; origin != nil {
			where = cmp.Or(origin.Pos(), pos)
		}
		value := r.value(within(at, entry.When), entry.Value, elemOf(t), where)
		if where != pos && value.Kind != Unknown && value.Kind < String {
			value.Pos = where // only strings are placed exactly
		}
		value.Maybe = value.Maybe || !at.Cond.Implies(entry.When)
		n.Set(name, value)
	}
	return n
}

func (r *reading) list(at flow.Site, v *flow.Value, t *summary.Type, pos summary.Position) *Node {
	n := &Node{Kind: Array, Open: v.Soft}
	for _, item := range at.Items(v) {
		if item.Many {
			n.Open = true
			continue
		}
		value := r.value(within(at, item.When), item.Value, elemOf(t), pos)
		value.Maybe = value.Maybe || !at.Cond.Implies(item.When)
		n.Items = append(n.Items, value)
	}
	return n
}

package flow

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// Results returns symbolic results for a call, labelled as its arguments are.
func (m *Machine) Results(c *Call) *Value {
	labels := labelsOf(c.Args...)
	if c.Name == "Close" {
		labels = 0 // whether a connection closes well says nothing of what was sent on it
	}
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
	if makesLogger[c.ID] {
		results[0].NonNil = true // so code that makes a fallback logger does not run
	}
	return pack(results)
}

var makesLogger = map[string]bool{
	"log.New": true, "log.Default": true, "log/slog.New": true, "log/slog.Default": true,
	"log/slog.With": true, "log/slog.Logger.With": true, "log/slog.Logger.WithGroup": true,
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
	if c.Fn != nil {
		if v := m.config.Libraries.CallUnknown(c); v != nil {
			return v
		}
	}
	m.readBuffers(c)
	c.Result = m.Results(c)
	for _, arg := range c.Args {
		m.callBackAll(arg, c, true)
	}
	filled := c.Params()
	if writer := m.writeBuffer(c); writer != nil {
		filled = slices.DeleteFunc(slices.Clone(filled), func(arg *Value) bool { return arg == writer })
	}
	switch {
	case !c.pure && c.Recv != "" && (m.decodes(c.Symbol) || c.Name == "Scan") && c.Receiver().Kind == Pointer:
		m.FillFrom(c, c.Args)
	case !c.pure:
		m.FillFrom(c, filled)
	}
	if target := c.Receiver(); target.Kind == Map && !c.pure || changesArgument[c.ID] && c.Args[0].Kind == Map {
		c.Args[0].Obj.escapedAt = m.now()
	}
	if len(c.Args) > 0 && mayReorder(c.Symbol) {
		m.shuffle(c.Args[0].Unbox())
	}
	return c.Result
}

// mayReorder reports whether a function may change the order of the elements of its first argument.
func mayReorder(sym *Symbol) bool {
	onlyRemoves := sym.Name == "DeleteFunc" || sym.Name == "Delete" || strings.HasPrefix(sym.Name, "Compact")
	return changesArgument[sym.ID] && !onlyRemoves || reorders.MatchString(sym.Name)
}

var reorders = regexp.MustCompile(`^(Sort|Shuffle|Reverse)`)

func (m *Machine) callBackAll(arg *Value, c *Call, lists bool) {
	for _, leaf := range arg.Leaves() {
		switch {
		case leaf.Kind == Func && (leaf.Sym.Body != nil || !leaf.Sym.pure && !m.run.lasting) && !m.config.Serves(leaf.Type):
			m.Provide(m.CallBack(leaf, c))
		case leaf.Kind == List && lists:
			for _, it := range leaf.list() {
				m.callBackAll(it.loc.read(m.now(), m.site.Cond), c, false)
			}
		}
	}
}

// Provide notes what a constructor that an injector called has made.
func (m *Machine) Provide(result *Value) {
	if v, ok := result.Nth(0).Only(); ok && m.config.Whole && m.run.lasting && v.Kind == Pointer && m.Declaration(v.Obj.Type) != nil {
		m.wire("", &Value{Kind: Box, Type: v.Obj.Type, Args: []*Value{v}, NonNil: true})
	}
}

// pointerHelper recognises libraries' pointer helpers by their shape, which is
// func(T) *T, func(*T) T or func(*T, T) T. It returns nil for any other call.
func (m *Machine) pointerHelper(c *Call) *Value {
	if c.Recv != "" || c.Sig == nil || len(c.Sig.Members) == 0 || len(c.Sig.Results) != 1 || len(c.Args) != len(c.Sig.Members) {
		return nil
	}
	pointsTo := func(pointer, t *summary.Type) bool {
		return pointer.Kind == summary.Pointer && pointer.Elem().ID == t.ID && (t.Kind <= summary.String || len(c.TypeArgs) == 1)
	}
	param, result := c.Sig.TypeOf(c.Sig.Members[0]), c.Sig.TypeOf(c.Sig.Results[0])
	switch {
	case len(c.Args) == 1 && pointsTo(result, param):
		return m.PointerTo(c.Args[0])
	case len(c.Args) > 2 || !pointsTo(param, result) || len(c.Args) == 2 && c.Sig.TypeOf(c.Sig.Members[1]).ID != result.ID:
		return nil
	}
	var alts []Alt
	for _, alt := range c.Args[0].Options(c.Cond) {
		if alt.Value.Kind == Zero {
			alts = append(alts, Alt{c.Arg(1), alt.When})
		} else {
			alts = append(alts, Alt{m.load(alt.Value, result, false), alt.When})
		}
	}
	return Choose(alts...)
}

package provenance

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/summary"
)

// An Argument is the caller's input to a handler, or a part of it.
type Argument struct {
	Value *flow.Value
	// Name selects it with Go's field names and with keys, as in ".Filter.tags". It is empty for
	// the whole input. The elements of a list, and entries whose key is not known, have their container's.
	Name string
}

// Keys ends the name that stands for the keys of a map.
const Keys = ".(keys)"

// ArgumentOf returns the argument that v is, as the caller gave it.
func ArgumentOf(v *flow.Value) (Argument, bool) {
	name, ok := new(namer).name(v)
	return Argument{v, name}, ok
}

// A namer remembers the choices that are no argument, since choices within choices multiply.
type namer struct{ tried flow.Set[*flow.Value] }

func (n *namer) name(v *flow.Value) (string, bool) {
	if !v.Has(flow.FromInput) || v.Kind == flow.Choice && !n.tried.Add(v) {
		return "", false
	}
	switch v.Kind {
	case flow.Choice, flow.Box:
		for _, leaf := range v.Leaves() {
			if name, ok := n.name(leaf); ok {
				return name, true
			}
		}
	case flow.Cast:
		return n.name(v.Args[0])
	case flow.Field:
		name, ok := n.name(v.Args[0])
		return name + "." + v.Text, ok
	case flow.Element:
		if hasKind(v.Args[0], summary.String) {
			return "", false
		}
		name, ok := n.name(v.Args[0])
		if key := v.Args[1].Unbox(); key.Kind == flow.String {
			name += "." + key.Text
		}
		return name, ok
	case flow.Result:
		return n.ofResult(v)
	case flow.Unknown:
		return n.ofUnknown(v)
	}
	return "", false
}

func (n *namer) ofResult(v *flow.Value) (string, bool) {
	c := v.Call
	key, isGetter := surface.ArgumentGetter(c)
	switch {
	case v.Type.Is("error"):
		return "", false
	case isGetter:
		return "." + key.Text, true
	case c.Recv == "Values" && c.Name == "Get" && strings.Contains(c.Pkg, "uritemplate"):
		return "." + c.Arg(0).Text, true
	case c.Recv == "Value" && strings.Contains(c.Pkg, "uritemplate"):
		return n.name(c.Receiver())
	}
	decodes := (names.Unmarshals.In(c.Name) || surface.DecodesArguments(c)) && !v.Has(flow.FromLibrary)
	return "", c.Recv == "CallToolRequest" || decodes
}

func (n *namer) ofUnknown(v *flow.Value) (string, bool) {
	switch {
	case v.IsOverflow() || len(v.Args) > 1:
		return "", false
	case len(v.Args) == 0 && v.Text == "URI":
		return ".URI", true
	case len(v.Args) == 0:
		return "", true
	case v.Args[0].Kind == flow.Result && v.Args[0].Int < 0: // a library has filled it in
		return n.ofResult(v.Args[0])
	case v.Text == "" && hasKind(v, summary.String) && hasKind(v.Args[0], summary.Map):
		name, ok := n.name(v.Args[0])
		return name + Keys, ok
	}
	return "", false
}

func hasKind(v *flow.Value, kind summary.Kind) bool { return v.Type != nil && v.Type.Kind == kind }

// Holds reports whether the argument of a name is a, or a part of it.
func (a Argument) Holds(name string) bool {
	return name == a.Name || strings.HasPrefix(name, a.Name+".")
}

// GivenText returns the argument whose text v carries. A number or a flag carries none.
func GivenText(v *flow.Value) (Argument, bool) {
	if !v.Has(flow.FromInput) {
		return Argument{}, false
	}
	if source := First(flow.Site{}, v, judgeGivenText); source != nil {
		return ArgumentOf(source.Value)
	}
	return Argument{}, false
}

// textPackages hold functions that respell a text.
var textPackages = words.SetOf("strings bytes fmt path path/filepath")

func judgeGivenText(s *Step) Verdict {
	v := s.Value
	onlyChooses := s.Link == Key || s.Link == Captured || s.Link == Content && s.Next.Link != Operand
	if onlyChooses || !v.Has(flow.FromInput) || !MayHoldText(v) {
		return Ignore
	}
	if _, ok := ArgumentOf(v); ok && v.Symbolic() {
		return Source
	}
	if v.Kind == flow.Result {
		return FollowIf(textPackages[v.Call.Pkg] && v.Call.Name != "Repeat")
	}
	return FollowIf(!v.Symbolic() || v.Kind == flow.Element)
}

// MayHoldText reports whether v can be more than a number or a flag.
func MayHoldText(v *flow.Value) bool {
	switch v.Kind {
	case flow.Length, flow.Operation, flow.HasKey, flow.HasType:
		return false
	}
	return !hasKind(v, summary.Int) && !hasKind(v, summary.Float) && !hasKind(v, summary.Bool)
}

// KeysOf returns the keys under which a caller gives an argument.
func KeysOf(m *surface.Model, v *flow.Value) []string {
	argument, _ := ArgumentOf(v)
	keys := strings.Split(strings.TrimPrefix(argument.Name, "."), ".")
	for i := len(keys) - 1; len(v.Args) > 0 && i >= 0; v = v.Args[0].Leaves()[0] {
		if v.Kind == flow.Field {
			keys[i] = jsonName(m, v)
		}
		if inner, ok := ArgumentOf(v.Args[0]); ok && inner.Name != argument.Name {
			argument, i = inner, i-1
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

// jsonName returns the key from which a field is decoded. An embedded struct has none.
func jsonName(m *surface.Model, field *flow.Value) string {
	if owner := field.Args[0].Type.Deref(); owner != nil && owner.Kind == summary.Struct {
		fields, _ := m.JSONFields(owner)
		for _, f := range fields {
			if f.Path[0] == field.Text && len(f.Path) > 1 {
				return ""
			} else if f.Path[0] == field.Text {
				return f.Name
			}
		}
	}
	return field.Text
}

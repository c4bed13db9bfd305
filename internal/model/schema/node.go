package schema

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/mcplint/mcplint/internal/model/spelling"
	"github.com/mcplint/mcplint/internal/summary"
)

// Clone returns a deep copy.
func Clone(n *Node) *Node {
	out := *n
	out.Items, out.Members, out.OwnFaults = slices.Clone(n.Items), slices.Clone(n.Members), slices.Clone(n.OwnFaults)
	for i, item := range out.Items {
		out.Items[i] = Clone(item)
	}
	for i, member := range out.Members {
		out.Members[i].Value = Clone(member.Value)
	}
	return &out
}

// Kind is the kind of a JSON value.
type Kind uint8

// The kinds of node.
const (
	Unknown Kind = iota // any value, or none at all
	Null
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"unknown", "null", "boolean", "number", "string", "array", "object"}[k]
}

// A Node is a JSON value. Its exported methods accept nil, which stands for an absent value.
type Node struct {
	Kind Kind
	// Text is a string, or a number or boolean as JSON spells it. In an Unknown
	// node it is what is known of a string, with a [words.Hole] for each gap.
	Text    string
	Items   []*Node
	Members []Member // in the order of the source
	Open    bool     // the array or object may have more than is listed
	Maybe   bool     // the parent has this value only under some condition
	Pos     summary.Position
	// Field is the Go field that a property, or a name in "required", was inferred from.
	Field *Field
	// Literal says that Pos is where the program makes this value as a jsonschema-go Schema.
	Literal bool
	// Spellings are the ways in which the string that an Unknown node stands for may be put together.
	Spellings []spelling.Text
	// OwnFaults are those of the node itself; see [Node.Faults].
	OwnFaults []Fault
	// Identity numbers the struct in memory that it was read from, or is 0.
	Identity int
}

// A Member is one entry of an object.
type Member struct {
	Name  string
	Value *Node
}

// Is reports whether n is present and of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get returns a member of an object, or nil. Further names select within it.
func (n *Node) Get(names ...string) *Node {
	for _, name := range names {
		if n == nil {
			return nil
		}
		i := n.index(name)
		if i < 0 {
			return nil
		}
		n = n.Members[i].Value
	}
	return n
}

// Lacks reports whether n is an object that certainly has no member of any of the names.
func (n *Node) Lacks(names ...string) bool {
	return n.Is(Object) && !n.Open && !slices.ContainsFunc(names, func(name string) bool { return n.index(name) >= 0 })
}

// Known reports whether all of the value was worked out.
func (n *Node) Known() bool {
	known := true
	n.Each(func(part *Node) { known = known && part.Kind != Unknown && !part.Open })
	return known
}

// Each visits n and every value in it.
func (n *Node) Each(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, item := range n.Items {
		item.Each(visit)
	}
	for _, member := range n.Members {
		member.Value.Each(visit)
	}
}

// Prose returns a string or what is known of one, and otherwise "".
func (n *Node) Prose() string {
	if n.Is(String) || n.Is(Unknown) {
		return n.Text
	}
	return ""
}

func (n *Node) index(name string) int {
	return slices.IndexFunc(n.Members, func(m Member) bool { return m.Name == name })
}

// Set adds or replaces a member, and returns n, which must be an object under construction.
func (n *Node) Set(name string, value *Node) *Node {
	value.locate(n.Pos)
	if i := n.index(name); i >= 0 {
		n.Members[i].Value = value
	} else {
		n.Members = append(n.Members, Member{name, value})
	}
	return n
}

// locate gives a position to a new value and its items, if they have none.
func (n *Node) locate(pos summary.Position) {
	n.Pos = cmp.Or(n.Pos, pos)
	for _, item := range n.Items {
		item.Pos = cmp.Or(item.Pos, n.Pos)
	}
}

// Delete removes members from an object under construction.
func (n *Node) Delete(names ...string) {
	n.Members = slices.DeleteFunc(n.Members, func(m Member) bool { return slices.Contains(names, m.Name) })
}

// Add appends to the array under name.
func (n *Node) Add(name string, item *Node) {
	if !n.Get(name).Is(Array) {
		n.Set(name, &Node{Kind: Array})
	}
	item.locate(n.Pos)
	n.Get(name).Items = append(n.Get(name).Items, item)
}

// Empty reports whether encoding/json's omitempty would leave the value out.
func (n *Node) Empty() bool {
	switch {
	case n == nil || n.Kind == Null:
		return true
	case n.Kind == Array || n.Kind == Object:
		return !n.Open && len(n.Items)+len(n.Members) == 0
	}
	return n.Kind == String && n.Text == "" || n.Kind == Bool && n.Text == "false" || n.Kind == Number && n.Text == "0"
}

// NewObject returns an empty object.
func NewObject(pos summary.Position) *Node { return &Node{Kind: Object, Pos: pos} }

// NewString returns a string.
func NewString(text string) *Node { return &Node{Kind: String, Text: text} }

// NewBool returns true or false.
func NewBool(b bool) *Node { return &Node{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewInt returns a number.
func NewInt(i int64) *Node { return &Node{Kind: Number, Text: strconv.FormatInt(i, 10)} }

// NewUnknown returns a value that is chosen at run time.
func NewUnknown() *Node { return &Node{Kind: Unknown} }

// NewArray returns a list.
func NewArray(of ...*Node) *Node { return &Node{Kind: Array, Items: of} }

// OfType returns the schema {"type": jsonType}.
func OfType(jsonType string, pos summary.Position) *Node {
	return NewObject(pos).Set("type", NewString(jsonType))
}

// Merge returns what is known of a value that is a or b.
func Merge(a, b *Node) *Node {
	out := *a
	out.Open, out.Maybe, out.OwnFaults = a.Open || b.Open, a.Maybe || b.Maybe, slices.Concat(a.OwnFaults, b.OwnFaults)
	if a.Identity != b.Identity {
		out.Identity, out.Literal = 0, false
	}
	switch {
	case a.Kind != b.Kind || a.Kind != Unknown && a.Text != b.Text:
		return &Node{Kind: Unknown, Pos: a.Pos, OwnFaults: out.OwnFaults}
	case a.Kind == Object:
		out.Members = nil
		for _, member := range slices.Concat(a.Members, b.Members) {
			if out.index(member.Name) >= 0 {
				continue
			}
			if x, y := a.Get(member.Name), b.Get(member.Name); x != nil && y != nil {
				out.Set(member.Name, Merge(x, y))
			} else {
				out.Set(member.Name, Perhaps(member.Value))
			}
		}
	case a.Kind == Array:
		out.Items = nil
		for _, item := range a.Items {
			if !b.holds(item) {
				item = Perhaps(item)
			}
			out.Items = append(out.Items, item)
		}
		for _, item := range b.Items {
			if !a.holds(item) {
				out.Items = append(out.Items, Perhaps(item))
			}
		}
	}
	return &out
}

func (n *Node) holds(item *Node) bool {
	return slices.ContainsFunc(n.Items, func(other *Node) bool { return Equal(item, other) })
}

// Perhaps returns a copy that may be missing.
func Perhaps(n *Node) *Node {
	out := *n
	out.Maybe = true
	return &out
}

// Float returns the value of a number, and zero for a text that is none.
func (n *Node) Float() float64 {
	f, _ := strconv.ParseFloat(n.Text, 64) // out of range, it is infinite
	return f
}

// Inherit gives n what only the node that it was made from knows.
func (n *Node) Inherit(origin *Node) {
	n.Pos, n.Field, n.OwnFaults = origin.Pos, origin.Field, slices.Concat(origin.OwnFaults, n.OwnFaults)
	n.Open, n.Maybe = n.Open || origin.Open, n.Maybe || origin.Maybe
	if n.Kind == Unknown && origin.Kind == Unknown {
		n.Text, n.Spellings = origin.Text, origin.Spellings
	}
}

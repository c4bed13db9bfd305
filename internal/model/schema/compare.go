package schema

import (
	"slices"
	"strconv"
	"strings"
)

// Equal reports whether two trees spell the same JSON.
func Equal(a, b *Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.Text == b.Text && a.Open == b.Open && len(a.Members) == len(b.Members) &&
		slices.EqualFunc(a.Items, b.Items, Equal) &&
		!slices.ContainsFunc(a.Members, func(m Member) bool { return !Equal(m.Value, b.Get(m.Name)) })
}

// A Difference is a place where a served schema is not what the source says.
type Difference struct {
	Pointer        string // a JSON Pointer, as "/properties/id/type"
	Static, Served *Node  // nil where there is no value
}

// Diff compares a tree with the JSON that a server sent. What the tree does not
// know matches anything. The order of a list of plain values does not count,
// since code often builds one from a map.
func Diff(static, served *Node) []Difference { return diff("", static, served) }

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func diff(pointer string, static, served *Node) []Difference {
	here := []Difference{{pointer, static, served}}
	switch {
	case static.Is(Unknown) || static == nil && served == nil:
		return nil
	case served == nil && (static.Maybe || static.Open && len(static.Items)+len(static.Members) == 0):
		return nil
	case static == nil || served == nil || static.Kind != served.Kind || static.Text != served.Text:
		return here
	}
	var out []Difference
	for _, member := range static.Members {
		out = append(out, diff(pointer+"/"+pointerEscapes.Replace(member.Name), member.Value, served.Get(member.Name))...)
	}
	for _, member := range served.Members {
		if static.Lacks(member.Name) {
			out = append(out, Difference{pointer + "/" + pointerEscapes.Replace(member.Name), nil, member.Value})
		}
	}
	exact := !static.Open && len(static.Items) == len(served.Items) &&
		!slices.ContainsFunc(static.Items, func(item *Node) bool { return item.Maybe || item.Kind < Array })
	if exact {
		for i, item := range static.Items {
			out = append(out, diff(pointer+"/"+strconv.Itoa(i), item, served.Items[i])...)
		}
	} else if !sameItems(static, served) {
		return here
	}
	return out
}

func sameItems(static, served *Node) bool {
	matches := func(a, b *Node) bool { return len(diff("", a, b)) == 0 }
	for _, item := range static.Items {
		if !item.Maybe && item.Kind != Unknown && !slices.ContainsFunc(served.Items, func(b *Node) bool { return matches(item, b) }) {
			return false
		}
	}
	return static.Open || !slices.ContainsFunc(served.Items, func(item *Node) bool {
		return !slices.ContainsFunc(static.Items, func(a *Node) bool { return matches(a, item) })
	})
}

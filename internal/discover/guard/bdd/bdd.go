// Package bdd represents boolean formulas as reduced, ordered decision diagrams,
// so that equal formulas are the same value.
package bdd

import "slices"

// A Formula belongs to the [Table] that made it.
type Formula int32

// The constants.
const (
	False Formula = iota
	True
)

// Of converts a boolean.
func Of(b bool) Formula {
	if b {
		return True
	}
	return False
}

type node struct {
	variable  int32 // the highest in the formula; -1 in a constant
	low, high Formula
}

// A Table holds formulas over variables that are numbered from 0.
type Table struct {
	limit  int
	nodes  []node
	unique memo // by a node's parts
	ifs    memo // by the operands of [Table.If]
}

// New returns an empty table. The limit on the operations that it remembers bounds its time and memory.
func New(limit int) *Table {
	return &Table{limit: limit, nodes: []node{{variable: -1}, {variable: -1}}}
}

// Full reports whether the table has reached its limit. Its results then mean nothing.
func (t *Table) Full() bool { return t.ifs.count >= t.limit }

// Var returns the formula that is one variable.
func (t *Table) Var(variable int) Formula { return t.node(int32(variable), False, True) }

func (t *Table) node(variable int32, low, high Formula) Formula {
	if low == high {
		return low
	}
	key := triple{Formula(variable) + 1, low, high}
	f, ok := t.unique.get(key)
	if !ok {
		f, t.nodes = Formula(len(t.nodes)), append(t.nodes, node{variable, low, high})
		t.unique.put(key, f)
	}
	return f
}

// If returns the formula that is then where test holds, and otherwise elsewhere.
func (t *Table) If(test, then, otherwise Formula) Formula {
	switch {
	case test == True || then == otherwise:
		return then
	case test == False:
		return otherwise
	case then == True && otherwise == False:
		return test
	}
	key := triple{test, then, otherwise}
	if f, ok := t.ifs.get(key); ok || t.Full() {
		return f
	}
	top := max(t.nodes[test].variable, t.nodes[then].variable, t.nodes[otherwise].variable)
	var low, high triple
	for i, f := range key {
		low[i], high[i] = t.sides(f, top)
	}
	f := t.node(top, t.If(low[0], low[1], low[2]), t.If(high[0], high[1], high[2]))
	t.ifs.put(key, f)
	return f
}

// Not returns the negation of f.
func (t *Table) Not(f Formula) Formula { return t.If(f, False, True) }

// And returns the conjunction of a and b.
func (t *Table) And(a, b Formula) Formula { return t.If(a, b, False) }

// Or returns the disjunction of a and b.
func (t *Table) Or(a, b Formula) Formula { return t.If(a, True, b) }

// Without returns the conjunction of a and the negation of b.
func (t *Table) Without(a, b Formula) Formula { return t.If(b, False, a) }

// Meet reports whether a and b can hold together, without building their conjunction.
func (t *Table) Meet(a, b Formula) bool {
	var apart memo
	var meet func(a, b Formula) bool
	meet = func(a, b Formula) bool {
		switch {
		case a == False || b == False:
			return false
		case a == True || b == True || a == b:
			return true
		}
		if _, tried := apart.get(triple{a, b}); tried {
			return false
		}
		apart.put(triple{a, b}, False)
		top := max(t.nodes[a].variable, t.nodes[b].variable)
		aLow, aHigh := t.sides(a, top)
		bLow, bHigh := t.sides(b, top)
		return meet(aLow, bLow) || meet(aHigh, bHigh)
	}
	return meet(a, b)
}

// sides returns f for each value of a variable that is no lower than any in it.
func (t *Table) sides(f Formula, variable int32) (low, high Formula) {
	if n := t.nodes[f]; n.variable == variable {
		return n.low, n.high
	}
	return f, f
}

// rewrite rebuilds f from the bottom up.
func (t *Table) rewrite(f Formula, join func(variable int, low, high Formula) Formula) Formula {
	var done memo
	var visit func(Formula) Formula
	visit = func(f Formula) Formula {
		if f == False || f == True {
			return f
		}
		out, ok := done.get(triple{f})
		if !ok {
			n := t.nodes[f]
			out = join(int(n.variable), visit(n.low), visit(n.high))
			done.put(triple{f}, out)
		}
		return out
	}
	return visit(f)
}

// Exists returns the formula that holds where some values of the chosen variables satisfy f.
func (t *Table) Exists(f Formula, chosen func(variable int) bool) Formula {
	return t.rewrite(f, func(variable int, low, high Formula) Formula {
		if chosen(variable) {
			return t.Or(low, high)
		}
		return t.node(int32(variable), low, high)
	})
}

// Given returns f with values in place of some variables.
func (t *Table) Given(f Formula, values map[int]bool) Formula {
	return t.rewrite(f, func(variable int, low, high Formula) Formula {
		switch value, given := values[variable]; {
		case !given:
			return t.node(int32(variable), low, high)
		case value:
			return high
		}
		return low
	})
}

// Exceeds reports whether f has more than so many nodes.
func (t *Table) Exceeds(f Formula, nodes int) bool {
	var seen memo
	var visit func(Formula) bool
	visit = func(f Formula) bool {
		if _, ok := seen.get(triple{f}); ok || f == False || f == True {
			return false
		}
		seen.put(triple{f}, True)
		return seen.count > nodes || visit(t.nodes[f].low) || visit(t.nodes[f].high)
	}
	return visit(f)
}

// Support returns the variables that f depends on, in order.
func (t *Table) Support(f Formula) []int {
	var variables []int
	t.rewrite(f, func(variable int, _, _ Formula) Formula {
		variables = append(variables, variable)
		return False
	})
	slices.Sort(variables)
	return slices.Compact(variables)
}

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
	variable  int // the highest in the formula; -1 in a constant
	low, high Formula
}

// A Table holds formulas over variables that are numbered from 0.
type Table struct {
	limit  int
	nodes  []node
	unique map[node]Formula
	ifs    map[[3]Formula]Formula
}

// New returns an empty table. The limit on the operations that it remembers bounds its time and memory.
func New(limit int) *Table {
	return &Table{limit: limit, nodes: []node{{variable: -1}, {variable: -1}}, unique: map[node]Formula{}, ifs: map[[3]Formula]Formula{}}
}

// Full reports whether the table has reached its limit. Its results then mean nothing.
func (t *Table) Full() bool { return len(t.ifs) >= t.limit }

// Var returns the formula that is one variable.
func (t *Table) Var(variable int) Formula { return t.node(variable, False, True) }

func (t *Table) node(variable int, low, high Formula) Formula {
	if low == high {
		return low
	}
	n := node{variable, low, high}
	f, ok := t.unique[n]
	if !ok {
		f = Formula(len(t.nodes))
		t.nodes, t.unique[n] = append(t.nodes, n), f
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
	key := [3]Formula{test, then, otherwise}
	if f, ok := t.ifs[key]; ok || t.Full() {
		return f
	}
	top := max(t.nodes[test].variable, t.nodes[then].variable, t.nodes[otherwise].variable)
	var low, high [3]Formula
	for i, f := range key {
		low[i], high[i] = t.sides(f, top)
	}
	f := t.node(top, t.If(low[0], low[1], low[2]), t.If(high[0], high[1], high[2]))
	t.ifs[key] = f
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
	apart := map[[2]Formula]bool{}
	var meet func(a, b Formula) bool
	meet = func(a, b Formula) bool {
		switch {
		case a == False || b == False || apart[[2]Formula{a, b}]:
			return false
		case a == True || b == True || a == b:
			return true
		}
		apart[[2]Formula{a, b}] = true
		top := max(t.nodes[a].variable, t.nodes[b].variable)
		aLow, aHigh := t.sides(a, top)
		bLow, bHigh := t.sides(b, top)
		return meet(aLow, bLow) || meet(aHigh, bHigh)
	}
	return meet(a, b)
}

// sides returns f for each value of a variable that is no lower than any in it.
func (t *Table) sides(f Formula, variable int) (low, high Formula) {
	if n := t.nodes[f]; n.variable == variable {
		return n.low, n.high
	}
	return f, f
}

// rewrite rebuilds f from the bottom up.
func (t *Table) rewrite(f Formula, join func(variable int, low, high Formula) Formula) Formula {
	done := map[Formula]Formula{False: False, True: True}
	var visit func(Formula) Formula
	visit = func(f Formula) Formula {
		out, ok := done[f]
		if !ok {
			n := t.nodes[f]
			out = join(n.variable, visit(n.low), visit(n.high))
			done[f] = out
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
		return t.node(variable, low, high)
	})
}

// Given returns f with values in place of some variables.
func (t *Table) Given(f Formula, values map[int]bool) Formula {
	return t.rewrite(f, func(variable int, low, high Formula) Formula {
		switch value, given := values[variable]; {
		case !given:
			return t.node(variable, low, high)
		case value:
			return high
		}
		return low
	})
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

package flow

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A Cond is the condition under which a point is reached: its parent's
// condition, and one more test. Conditions form a tree whose root has no test.
type Cond struct {
	Parent  *Cond
	Test    *Value
	Holds   bool
	lasting bool // it is of start-up code
	// byDefault tells whether its last test comes out so in the world of [Defaults], once that is weighed.
	byDefault Answer
	weighed   bool
	depth     int32
	serial    int32
	// Frame and Instr tell where the code branches. They are nil where the evaluator does.
	Frame *Frame
	Instr *summary.Instr

	subject *Value // that Test is about
	sibling *Cond  // the other side of the branch
	// scope is the nearest condition that is a real choice. A branch whose other
	// side only fails is not one: whatever goes on has passed it.
	scope  *Cond
	catch  *catch // the innermost around a branch whose other side only fails
	failed *Frame // the call that has just failed, if the code is dealing with that
	jump   *Cond  // a far ancestor, which makes look-ups logarithmic
	effort *effort
}

// An effort is shared by a tree of conditions, through which all that reads memory can get at it.
type effort struct {
	machine   *Machine
	conds     int32  // made so far
	uncertain period // see [Machine.withUncertainStores]
	copies    copyReads
	work      int  // steps that reading memory has taken since they were last counted
	lasting   bool // the current run is start-up code
	unwatched bool // a run that does not watch the request is only working through data
	coarse    bool // the run has grown long, so data is no longer told apart so finely
	// splits holds the results of splitOn: first those among lasting conditions, then those of the current run.
	splits [2]map[[2]*Cond]*Cond
}

func newRoot() *Cond {
	root := new(Cond)
	root.scope, root.jump, root.effort = root, root, &effort{splits: [2]map[[2]*Cond]*Cond{{}, {}}}
	root.lasting = true
	return root
}

func (c *Cond) init(parent *Cond, test *Value, holds bool) {
	c.Parent, c.Test, c.Holds, c.depth, c.scope, c.jump = parent, test, holds, parent.depth+1, c, parent
	c.effort, c.lasting = parent.effort, parent.effort.lasting
	c.effort.work++
	c.effort.conds++
	c.serial, c.failed = c.effort.conds, parent.failed
	if far := parent.jump; parent.depth-far.depth == far.depth-far.jump.depth {
		c.jump = far.jump
	}
}

// split returns the two sides of a branch on test.
func (c *Cond) split(test *Value) (yes, no *Cond) {
	holds := true
	for test.Kind == Operation && test.Op == token.NOT {
		test, holds = test.Args[0], !holds
	}
	subject := subjectOf(test)
	if !subject.Scalar() {
		subject.tested = true
	}
	pair := new([2]Cond)
	yes, no = &pair[0], &pair[1]
	yes.init(c, test, holds)
	no.init(c, test, !holds)
	yes.sibling, no.sibling, yes.subject, no.subject = no, yes, subject, subject
	return yes, no
}

// Maybe returns a condition below c that may or may not hold, and its opposite.
func (c *Cond) Maybe() (yes, no *Cond) { return c.split(&Value{Kind: Unknown}) }

// splitOn branches on whether other holds too.
// Code reads the same variables again and again, so each such branch is made once.
func (c *Cond) splitOn(other *Cond) (yes, no *Cond) {
	known := c.effort.splits[side(c.lasting && other.lasting)]
	if yes = known[[2]*Cond{c, other}]; yes == nil {
		yes, no = c.split(&Value{Kind: Reached, Alts: []Alt{{When: other}}})
		yes.lasting = c.lasting && other.lasting
		no.lasting, known[[2]*Cond{c, other}] = yes.lasting, yes
	}
	return yes, yes.sibling
}

// And returns the condition that c and other both hold.
func (c *Cond) And(other *Cond) *Cond {
	switch {
	case c.within(other):
		return c
	case other.within(c):
		return other
	}
	yes, _ := c.splitOn(other)
	return yes
}

// Assumed reports whether the other side of this branch only fails.
func (c *Cond) Assumed() bool { return c.scope != c }

// Other returns the other side of this branch, or nil.
func (c *Cond) Other() *Cond { return c.sibling }

// Site returns the point at which the code branches, under c.
func (c *Cond) Site() Site { return Site{Frame: c.Frame, Instr: c.Instr, Cond: c} }

// Pos returns where the code branches, if it does.
func (c *Cond) Pos() summary.Position {
	if c.Instr == nil {
		return summary.Position{}
	}
	return c.Frame.Func.Package().Position(c.Instr.Pos)
}

func (c *Cond) at(depth int32) *Cond {
	for c.depth > depth {
		if c.jump.depth >= depth {
			c = c.jump
		} else {
			c = c.Parent
		}
	}
	return c
}

// within reports whether c is outer or lies below it.
func (c *Cond) within(outer *Cond) bool { return c.at(outer.depth) == outer }

// Implies reports whether other holds whenever c does, failures aside.
func (c *Cond) Implies(other *Cond) bool { return c.within(other.scope) }

// InRequest reports whether c was made after start-up. It accepts nil.
func (c *Cond) InRequest() bool { return c != nil && !c.lasting }

// diverge returns the ancestors at which a and b part, or equal ones if one is within the other.
func diverge(a, b *Cond) (*Cond, *Cond) {
	depth := min(a.depth, b.depth)
	a, b = a.at(depth), b.at(depth)
	for a.Parent != b.Parent {
		if a.jump != b.jump {
			a, b = a.jump, b.jump
		} else {
			a, b = a.Parent, b.Parent
		}
	}
	return a, b
}

// Common returns the narrowest condition that a and b both lie within.
func Common(a, b *Cond) *Cond {
	if a, b = diverge(a, b); a == b {
		return a
	}
	return a.Parent
}

// opposes reports whether a and b lie on different sides of one branch.
func opposes(a, b *Cond) bool { return opposesWithin(a, b, 2) }

// Opposes is the quick part of [Excludes].
func Opposes(a, b *Cond) bool { return opposes(a, b) }

func opposesWithin(a, b *Cond, joins int) bool {
	left, right := diverge(a, b)
	if left == right {
		return false
	}
	allOppose := func(side, other *Cond) bool {
		return joins > 0 && side.Holds && side.Test.Kind == Reached && len(side.Test.Alts) <= 8 &&
			!slices.ContainsFunc(side.Test.Alts, func(alt Alt) bool { return !opposesWithin(alt.When, other, joins-1) })
	}
	return left.sibling == right || allOppose(left, b) || allOppose(right, a)
}

// Either returns the condition that at least one of conds holds. If that is too
// intricate, it is one that may or may not hold wherever they all lie.
func Either(conds ...*Cond) *Cond {
	top := conds[0]
	for _, c := range conds[1:] {
		top = Common(top, c)
	}
	var buf [maxWays]*Cond
	rest := simplify(buf[:0], conds, top, false)
	if top.effort.work += len(rest); len(rest) == 1 {
		return rest[0]
	}
	either, test := new(Cond), &Value{Kind: Unknown}
	if len(rest) <= maxWays {
		test = &Value{Kind: Reached, Alts: make([]Alt, len(rest))}
		for i, c := range rest {
			test.Alts[i].When = c
		}
	}
	either.init(top, test, true)
	var scopes [maxWays]*Cond
	if simplify(scopes[:0], rest, top.scope, true)[0] == top.scope {
		either.scope, either.catch = top.scope, top.effort.machine.catch
	}
	return either
}

// simplify appends to rest what is left of conds, which lie within top, once
// the two sides of each branch are merged. It may go by their scopes.
func simplify(rest, conds []*Cond, top *Cond, byScope bool) []*Cond {
	var buf [2 * maxWays]*Cond
	work := buf[:0]
	opened := 0
	for _, next := range conds {
		for work = append(work, next); len(work) > 0; {
			c := work[len(work)-1]
			if work = work[:len(work)-1]; byScope {
				c = c.scope
			}
			if c.depth <= top.depth {
				return append(rest[:0], top)
			}
			if c.sibling == nil && len(c.Test.Alts) > 0 && opened < 2*len(conds)+maxWays {
				opened++
				for _, alt := range c.Test.Alts {
					work = append(work, alt.When)
				}
				continue
			}
			// Branches nest, so the other side is among the latest if it is there at all.
			recent := max(0, len(rest)-maxCases)
			if i := slices.Index(rest[recent:], c.sibling); i >= 0 {
				rest = slices.Delete(rest, recent+i, recent+i+1)
				work = append(work, c.Parent)
			} else if !slices.Contains(rest[recent:], c) {
				rest = append(rest, c)
			}
		}
	}
	return rest
}

// subjectOf returns the value that a test is about.
func subjectOf(test *Value) *Value {
	for test.testsOperand() {
		test = test.Args[0]
	}
	if test.Kind == Global && test.Obj != nil {
		return test.Obj.base // each use has a copy
	}
	return test
}

// testsOperand reports whether v negates, compares or inspects its first operand.
func (v *Value) testsOperand() bool {
	if v.Kind == Operation {
		return v.Op == token.NOT || v.Op.Precedence() == token.EQL.Precedence()
	}
	return v.Kind == Length || v.Kind == HasType || v.Kind == HasKey
}

// Decides reports whether c settles test, because it has branched on the same
// test or found the tested value equal to another constant.
func (c *Cond) Decides(test *Value) (holds, decided bool) {
	if test.Kind == Operation && test.Op == token.NOT {
		holds, decided = c.Decides(test.Args[0])
		return !holds, decided
	}
	subject := subjectOf(test)
	if !subject.tested {
		return false, false
	}
	return c.decides(test, subject, maxLookBack)
}

func (c *Cond) decides(test, subject *Value, budget int) (holds, decided bool) {
	for ; c.Parent != nil && budget > 0; c, budget = c.Parent, budget-1 {
		switch {
		case c.subject == subject && same(c.Test, test):
			c.effort.machine.rely(c)
			return c.Holds, true
		case c.subject == subject && c.Holds && contradict(c.Test, test):
			c.effort.machine.rely(c)
			return false, true
		case c.subject == c.Test && c.Holds && c.Test.Kind == Reached && budget > maxKeptApart:
			if holds, decided := c.Test.Alts[0].When.decides(test, subject, maxKeptApart); decided {
				return holds, true
			}
		}
	}
	return false, false
}

// contradict reports whether a and b compare one value with different constants.
func contradict(a, b *Value) bool {
	if !a.comparesWithConstant() || !b.comparesWithConstant() {
		return false
	}
	differ := a.Args[1].Text != b.Args[1].Text || a.Args[1].Int != b.Args[1].Int
	return differ && same(a.Args[0], b.Args[0])
}

func (v *Value) comparesWithConstant() bool {
	return v.Kind == Operation && v.Op == token.EQL && v.Args[1].Scalar()
}

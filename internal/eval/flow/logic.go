package flow

import (
	"go/token"
	"slices"
)

// Answer is yes, no, or not known.
type Answer int8

// The answers, in an order in which "and" is the minimum and "or" the maximum.
const (
	No    Answer = -1
	Maybe Answer = 0
	Yes   Answer = 1
)

// AnswerOf converts a boolean.
func AnswerOf(b bool) Answer {
	if b {
		return Yes
	}
	return No
}

// A World is a supposition about symbolic values, such as "no setting is set" or
// "the request has no token". It tells which conditions can hold under it.
type World struct {
	// Suppose returns what a symbolic value is in this world, or nil if the world does not say.
	// It may ask the world about other values.
	Suppose func(w *World, v *Value) *Value
	// Firm takes it that no other code changes a variable, so that soft values count as they are.
	Firm bool
	// Given is taken to hold, whatever else is supposed. It may be nil.
	Given *Cond
	// OfRequest says that nothing is supposed of start-up, whose conditions are then left open unread.
	OfRequest bool

	isDefaults      bool
	depth, maxDepth int // of values that it looks into; 0 for no limit
	values          map[*Value][]*Value
	conds           map[*Cond]Answer
}

// Assume makes v, of whatever kind, stand for another value in the world.
func (w *World) Assume(v, as *Value) {
	if w.values == nil {
		w.values = map[*Value][]*Value{}
	}
	w.values[v] = []*Value{as}
}

// Weighed counts the conditions and values that the world has been asked about.
func (w *World) Weighed() int { return len(w.conds) + len(w.values) }

// Holds tells whether c holds in the world.
func (w *World) Holds(c *Cond) Answer { return w.HoldsBelow(c, nil) }

// HoldsBelow tells whether c holds in the world, given that outer does.
func (w *World) HoldsBelow(c, outer *Cond) Answer {
	if outer != nil {
		outer = Common(c, outer)
	}
	answer := Yes
	for ; c.Parent != nil && c != outer && answer != No; c = c.Parent {
		answer = min(answer, w.step(c))
	}
	return answer
}

// step tells whether the last test of c comes out as c says.
func (w *World) step(c *Cond) Answer {
	if w.isDefaults {
		return w.stepByDefault(c)
	}
	answer, ok := w.conds[c]
	if ok || w.OfRequest && !c.InRequest() {
		return answer
	}
	if w.conds == nil {
		w.conds = map[*Cond]Answer{}
	}
	if w.maxDepth > 0 && len(w.conds) > maxWeighed {
		return Maybe
	}
	w.conds[c] = Maybe
	w.conds[c] = w.weigh(c)
	return w.conds[c]
}

// stepByDefault keeps its answer with the condition, since many ask about the same long start-up.
func (w *World) stepByDefault(c *Cond) Answer {
	if !c.weighed {
		c.weighed = true
		c.byDefault = w.weigh(c)
	}
	return c.byDefault
}

func (w *World) weigh(c *Cond) (answer Answer) {
	if c.Test.Kind == Reached {
		answer = No
		for i := 0; i < len(c.Test.Alts) && answer != Yes; i++ {
			answer = max(answer, w.passes(c.Test.Alts[i].When, c.Parent))
		}
	} else {
		answer = w.Truth(c.Test)
	}
	if !c.Holds {
		return -answer
	}
	return answer
}

// passes is like HoldsBelow, but takes it that nothing fails unless the world says so.
func (w *World) passes(c, outer *Cond) Answer {
	answer := Yes
	for outer = Common(c, outer); c != outer && answer != No; c = c.Parent {
		if step := w.step(c); step != Maybe || !c.Assumed() {
			answer = min(answer, step)
		}
	}
	return answer
}

// Truth tells whether the boolean v is true in the world.
func (w *World) Truth(v *Value) Answer {
	if w.Given != nil {
		if holds, decided := w.Given.Decides(v); decided {
			return AnswerOf(holds)
		}
	}
	return agree(w.Values(v), func(v *Value) Answer {
		if v.Scalar() && !w.doubts(v) {
			return AnswerOf(v.Int != 0)
		}
		return Maybe
	})
}

func (w *World) doubts(v *Value) bool { return v.Soft && (!w.Firm || v.Symbolic()) }

func agree(values []*Value, ask func(*Value) Answer) Answer {
	answer := ask(values[0])
	if slices.ContainsFunc(values[1:], func(v *Value) bool { return ask(v) != answer }) {
		return Maybe
	}
	return answer
}

// Values returns what v may be in the world: at least one value, none of them a Choice.
func (w *World) Values(v *Value) []*Value {
	if v.Scalar() {
		return []*Value{v}
	}
	values, ok := w.values[v]
	if !ok {
		if w.values == nil {
			w.values = map[*Value][]*Value{}
		}
		if v.Kind == Choice {
			if w.depth++; w.depth > w.maxDepth && w.maxDepth > 0 {
				w.depth--
				return anything
			}
			defer func() { w.depth-- }()
		}
		w.values[v] = anything // for a value that depends on itself
		values = w.resolve(v)
		w.values[v] = values
	}
	return values
}

// anything is what a world says of a value that it does not look into. It is soft, so it does not equal itself.
var anything = []*Value{{Kind: Unknown, Soft: true}}

// Constant returns the one constant that v is in the world, or nil.
func (w *World) Constant(v *Value) *Value {
	values := w.Values(v)
	first := values[0].Unbox()
	if slices.ContainsFunc(values, func(v *Value) bool {
		return !v.Unbox().Scalar() || v.Unbox().Text != first.Text || v.Unbox().Int != first.Int
	}) {
		return nil
	}
	return first
}

func (w *World) resolve(v *Value) []*Value {
	if v.Symbolic() {
		if supposed := w.Suppose(w, v); supposed != nil && supposed != v {
			return w.Values(supposed)
		}
	}
	switch v.Kind {
	case Choice:
		top := commonOf(v.Alts)
		var values []*Value
		for _, alt := range v.Alts {
			if w.HoldsBelow(alt.When, top) != No && len(values) < 4*maxAlts {
				values = append(values, w.Values(alt.Value)...)
			}
		}
		if len(values) == 0 || w.doubts(v) {
			values = append(values, &Value{Kind: Unknown})
		}
		return values
	case Operation:
		return []*Value{w.operate(v)}
	case Length:
		if operand := w.Constant(v.Args[0]); operand != nil {
			return []*Value{length(operand)}
		}
	case Concat:
		parts := make([]*Value, len(v.Args))
		for i, part := range v.Args {
			if parts[i] = w.Constant(part); parts[i] == nil {
				parts[i] = part
			}
		}
		return []*Value{concat(parts...)}
	case Cast:
		if operand := w.Constant(v.Args[0]); operand != nil && !v.NonNil {
			return []*Value{operand}
		}
	case Result:
		return []*Value{w.recompute(v)}
	}
	return []*Value{v}
}

func (w *World) operate(v *Value) *Value {
	var answer Answer
	switch v.Op {
	case token.NOT:
		answer = -w.Truth(v.Args[0])
	case token.EQL:
		answer = agree(w.Values(v.Args[0]), func(a *Value) Answer {
			return agree(w.Values(v.Args[1]), func(b *Value) Answer {
				if is, known := equalLeaves(a, b); known && !w.doubts(a) && !w.doubts(b) {
					return AnswerOf(is)
				}
				return Maybe
			})
		})
	default:
		if a, b := w.Constant(v.Args[0]), w.Constant(v.Args[1]); a != nil && b != nil {
			return binary(v.Op, a, b, 0, nil)
		}
	}
	if answer == Maybe {
		return v
	}
	return truth(answer == Yes)
}

// recompute evaluates a function of strings again, for arguments that the world makes constant.
func (w *World) recompute(v *Value) *Value {
	f := stringFuncs[v.Call.ID]
	if f == nil {
		return v
	}
	texts := make([]string, len(v.Call.Args))
	for i, arg := range v.Call.Args {
		constant := w.Constant(arg)
		if constant == nil || constant.Soft {
			return v
		}
		texts[i] = constant.Text
	}
	return f(texts).Nth(int(v.Int))
}

// Defaults returns the world in which no flag, variable or file sets anything.
func Defaults() *World {
	return &World{isDefaults: true, Suppose: func(_ *World, v *Value) *Value {
		if v.Kind == Setting {
			return v.Args[0]
		}
		return nil
	}}
}

// Excludes reports whether a and b cannot both hold: they lie on different
// sides of a branch, or what one has found out rules out the other.
func Excludes(a, b *Cond) bool {
	return opposes(a, b) || a.World().HoldsBelow(b, a) == No || b.World().HoldsBelow(a, b) == No
}

// World returns the world in which c holds, as far as its own tests tell.
func (c *Cond) World() *World {
	return &World{maxDepth: 2, Suppose: func(_ *World, v *Value) *Value {
		if holds, decided := c.Decides(v); decided {
			return truth(holds)
		}
		return nil
	}}
}

package guard

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

func (r *reader) truth(v *flow.Value) bdd.Formula { return r.Not(r.zero(v)) }

// zero returns when v is false, empty, nil or 0.
func (r *reader) zero(v *flow.Value) bdd.Formula {
	f, ok := r.zeros[v]
	if !ok {
		f = r.over(v, r.zeroLeaf)
		r.zeros[v] = f
	}
	return f
}

func (r *reader) zeroLeaf(v *flow.Value) bdd.Formula {
	switch {
	case v.Kind == flow.Bool && v.Soft && len(v.Args) > 0 && (!r.wary || v.Op == token.NOT || slices.ContainsFunc(v.Args, isLength)):
		return r.Not(r.operation(v))
	case isLength(v):
		return r.over(v.Args[0], r.empty)
	case v.Scalar() && v.Soft && r.wary:
		return r.atom(atomKey{subject: v}, func() *atom { return &atom{class: ofUnknown, subject: v, step: r.step} })
	case v.Scalar():
		return bdd.Of(v.Text == "" && v.Int == 0)
	case v.Kind == flow.List:
		return r.lacksAll(r.end.Additions(v))
	case v.Kind == flow.Concat:
		f := bdd.True
		for _, part := range v.Args {
			f = r.And(f, r.zero(part))
		}
		return f
	case !v.Symbolic() || v.NonNil || v.Kind == flow.Global && isError(v):
		return bdd.False
	}
	switch v.Kind {
	case flow.Operation:
		return r.Not(r.operation(v))
	case flow.Cast:
		return r.zero(v.Args[0])
	case flow.HasType:
		return r.Or(r.zero(v.Args[0]), r.Not(r.leaf(v, nil, "type")))
	case flow.Element:
		// Splitting an empty string gives one empty element.
		if call := v.Args[0].From(); call != nil && call.ID == "strings.Split" && !isCredential(v) {
			return r.zero(call.Arg(0))
		}
	case flow.Result:
		if f, ok := r.predicate(v); ok {
			return r.Not(f)
		}
		if v.Call.ID == "strconv.ParseBool" && v.Int == 0 {
			return r.Or(r.zero(v.Call.Arg(0)), r.equal(v.Call.Arg(0), flow.NewString("false")))
		}
		if from, ok := sameEmptiness(v); ok {
			return r.zero(from)
		}
	}
	return r.leaf(v, nil, "")
}

// isLength reports whether v is the length of Args[0], which is not known or is a list that may lack some items.
func isLength(v *flow.Value) bool {
	return v.Kind == flow.Length || v.Kind == flow.Int && v.Soft && len(v.Args) == 1
}

// empty returns when v has no elements. Unlike other things, a map can be that without being zero.
func (r *reader) empty(v *flow.Value) bdd.Formula {
	if v.Kind != flow.Map {
		return r.zero(v)
	}
	entries, _ := r.end.Entries(v)
	if len(entries) == 0 && r.wary {
		return r.atom(atomKey{subject: v}, func() *atom { return &atom{class: ofUnknown, subject: v, step: r.step} })
	}
	items := make([]flow.Item, len(entries))
	for i, entry := range entries {
		items[i] = flow.Item{Value: entry.Key, When: entry.When}
	}
	return r.lacksAll(items)
}

// lacksAll returns when none of the items is there. One that is parsed from a setting is missing when that is empty.
func (r *reader) lacksAll(items []flow.Item) bdd.Formula {
	f := bdd.True
	for _, item := range items {
		source := r.end.Find(item.Value, func(v *flow.Value) bool { return v.Symbolic() && r.settingName(v) != "" })
		switch {
		case source == nil:
			f = r.Without(f, r.below(item.When, r.end.Cond))
		case r.end.Find(item.Value, isSplit) != nil: // which makes one empty item of an empty text
			f = r.Without(r.And(f, r.zero(source)), r.forSomeRequest(r.below(item.When, r.end.Cond)))
		default:
			f = r.And(f, r.zero(source))
		}
	}
	return f
}

// sameEmptiness returns the argument of a call whose result is empty when that is.
func sameEmptiness(v *flow.Value) (*flow.Value, bool) {
	switch v.Call.ID {
	case "strings.TrimSpace", "bytes.TrimSpace", "strings.ToLower", "strings.ToUpper", "strings.Fields", "strconv.Atoi":
		return v.Call.Arg(0), v.Int == 0
	case "strings.TrimPrefix", "strings.TrimSuffix", "strings.Trim", "strings.TrimRight":
		return v.Call.Arg(0), !isCredential(v)
	case "encoding/hex.DecodeString", "encoding/base64.Encoding.DecodeString":
		return v.Call.Arg(0), v.Int == 0 && !isCredential(v)
	}
	return nil, false
}

// leaf returns the atom that v is zero or, if test is not empty, passes that test with other.
func (r *reader) leaf(v, other *flow.Value, test string) bdd.Formula {
	values := []*flow.Value{v}
	key := atomKey{subject: v, test: test}
	if other != nil && other.Scalar() {
		key.test += other.Describe(0)
	} else if other != nil {
		key.other, values = other, append(values, other)
	}
	if f, ok := r.byKey[key]; ok && !slices.ContainsFunc(values, isCredential) {
		return f
	}
	c := r.classOf(values...)
	switch {
	case c == ofCredential && sortsFailure(v, other, test):
		return r.failsSo(key)
	case c == ofUnknown && r.isOwnHost(v):
		// Unlike most that a library makes, it may well be empty.
	case c == ofCredential && r.lacks(v) && test != "type":
		refused := bdd.Of(test == "" && !isError(v))
		return r.If(r.lent(v), r.Not(refused), refused)
	case c == ofUnknown && test == "" && v.Kind != flow.Field && hasKind(v, summary.String, summary.Pointer, summary.Slice, summary.Signature):
		return bdd.False // what a library makes, as a random token or a client
	case c == ofSetting && test != "" && (test != "==" || key.other != nil):
		c = ofUnknown
	}
	return r.atom(key, func() *atom {
		a := &atom{class: c, subject: v, step: r.step}
		if c == ofSetting && test != "" {
			a.constant = other
		} else if test == "==" && other.Kind == flow.String {
			a.equals = other.Text
		}
		return a
	})
}

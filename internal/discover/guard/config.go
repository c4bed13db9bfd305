package guard

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

// A decoded is a field of a configuration that a library has filled in, and of which the evaluator knows no default.
type decoded struct {
	field *flow.Value
	by    *flow.Call
	whole *summary.Type
	path  []string
}

func decodedOf(v *flow.Value) (d decoded, ok bool) {
	d.field = firstForm(v)
	for v = d.field; v.Kind == flow.Field; v = firstForm(v.Args[0]) {
		d.path = slices.Insert(d.path, 0, v.Text)
	}
	d.by, d.whole = rootOf(v).From(), v.Type
	return d, d.by != nil && d.whole != nil && d.path != nil
}

// firstForm returns what a field was before further libraries, such as a validator, were given its struct.
func firstForm(v *flow.Value) *flow.Value {
	for v.Kind == flow.Setting && len(v.Args) == 2 && v.Args[0].Symbolic() {
		v = v.Args[0]
	}
	return v
}

// given returns the points of start-up at which a library is given a configuration of the same type, and that value.
func (l *logic) given(d decoded) iter.Seq2[*flow.Call, *flow.Value] {
	return func(yield func(*flow.Call, *flow.Value) bool) {
		for _, c := range l.Startup.Calls {
			for _, arg := range c.Params() {
				if arg.Kind == flow.Box && arg.Type.Is(d.whole.ID) && !yield(c, arg) {
					return
				}
			}
		}
	}
}

// preset returns the default of a decoded field, if a library has earlier been given
// a filled-in struct of the same type, as koanf takes its defaults. Else it returns v.
func (l *logic) preset(v *flow.Value) *flow.Value {
	if d, ok := decodedOf(v); ok {
		for c, config := range l.given(d) {
			if field := c.Field(config, d.path...); c.Time < d.by.Time && field.Scalar() && !field.IsNil() {
				return field
			}
		}
	}
	return v
}

// hasUnreadTag reports whether v is a decoded field whose tag gives it a default, or has a validator
// demand a value. Had the evaluator understood that, the field would not be left without either.
func (l *logic) hasUnreadTag(v *flow.Value) bool {
	d, ok := decodedOf(v)
	if !ok || v.Required || d.field.Args[0].Type == nil {
		return false
	}
	owner := d.field.Args[0].Type.Deref()
	owner = cmp.Or(l.Declaration(owner), owner)
	i := slices.IndexFunc(owner.Members, func(m summary.Member) bool { return m.Name == d.field.Text })
	if i < 0 {
		return false
	}
	tag := owner.Members[i].Tag
	for c := range l.given(d) {
		isForeign := strings.Contains(c.Pkg, ".")
		if isForeign && (names.DefaultTag.In(tag) || names.Validator.In(c.ID) && names.RequiredTag.In(tag)) {
			return true
		}
	}
	return false
}

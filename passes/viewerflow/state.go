package viewerflow

import (
	"iter"
	"path"
	"slices"

	"github.com/mcplint/mcplint/internal/effect"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
	"github.com/mcplint/mcplint/internal/trace"
)

func framesIn(run *flow.Run, entry *flow.Frame) []*flow.Frame {
	return slices.DeleteFunc(slices.Clone(run.Frames), func(f *flow.Frame) bool { return f != entry && !trace.Within(f.Site, entry) })
}

func effectsIn(m *surface.Model, run *flow.Run, entry *flow.Frame) effect.Effects {
	return slices.DeleteFunc(effect.Of(m, run), func(e *effect.Effect) bool { return !trace.Within(e.Site, entry) })
}

// touchesData reports whether a call does I/O, or uses what the server keeps in memory.
func touchesData(m *surface.Model, run *flow.Run, entry *flow.Frame) bool {
	return effectsIn(m, run, entry).Kind() != 0 || slices.ContainsFunc(framesIn(run, entry), func(f *flow.Frame) bool {
		for _, t := range stateOf(f.Func) {
			holdsRecords := isCollection(t) && m.Machine.Declaration(elementOf(t)) != nil && elementOf(t).Kind == summary.Struct
			if holdsRecords || t.ID == "sync.Map" || t.Kind == summary.Map && slices.Contains(f.Func.Package().Mutated, t.ID) {
				return true
			}
		}
		return false
	})
}

// stateOf yields the name and type of each field and package variable that fn itself uses.
func stateOf(fn *summary.Func) iter.Seq2[string, *summary.Type] {
	p := fn.Package()
	return func(yield func(string, *summary.Type) bool) {
		for _, in := range fn.Code {
			if (in.Op == summary.OpFieldAddr || in.Op == summary.OpField) && !yield(p.Fields[in.Aux].Name, p.Type(in.Type).Deref()) {
				return
			}
		}
		for _, c := range fn.Consts {
			if c.Kind == summary.ConstGlobal && !yield(path.Ext(c.Text), p.Type(c.Type).Deref()) {
				return
			}
		}
	}
}

func isCollection(t *summary.Type) bool { return t.Kind == summary.Map || t.Kind == summary.Slice }

// elementOf returns what is at the bottom of maps, slices and pointers.
func elementOf(t *summary.Type) *summary.Type {
	// A named type may be its own element.
	for depth := 0; depth < 8 && (isCollection(t) || t.Kind == summary.Pointer); depth++ {
		t = t.Elem()
	}
	return t
}

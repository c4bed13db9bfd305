package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// addUnregistered lists the offers that were built but not seen to be registered.
// In a package, an importer may register them. In a program they count only if
// it registers a value that the evaluator lost track of, which they may be.
func (b *Builder) addUnregistered() {
	lost := map[model.Kind]*Tool{}
	type place struct {
		kind model.Kind
		name string
		pos  summary.Position
	}
	seen := map[place]bool{}
	for _, t := range slices.Concat(b.Model.Tools, b.Model.Others) {
		seen[place{t.Kind, t.NameText.Value, t.Pos}] = true
		if t.lost() {
			lost[t.Kind] = t
		}
	}
	pairs := b.pairHandlers()
	for _, made := range b.built {
		through := lost[made.kind]
		if through == nil && b.Model.Scope == model.ProgramScope || made.done.Cond == nil {
			continue
		}
		if made.adapted == nil {
			made.handler = pairs[made.name]
		}
		made.done.Cond = made.site.Cond
		for _, t := range b.read(made.offer, made.done) {
			if seen[place{t.Kind, t.NameText.Value, t.Pos}] {
				continue
			}
			if t.Input.Type == nil && t.Input.Value == nil {
				t.Input.Type = b.Model.DecodedType(t.Handler)
				t.Typed = t.Input.Type != nil
			}
			if through != nil && b.Model.Scope == model.ProgramScope {
				t.Registrations = []Registration{{Site: through.Registrations[0].Site}}
			}
			b.add(t)
		}
	}
}

// lost reports whether t was registered as a value that the evaluator had lost track of.
func (t *Tool) lost() bool {
	return t.NameText.Value == flow.Hole && !t.Description.Known && t.Built == t.At
}

// pairHandlers finds, by a tool's name, the handler that travels beside it: in
// the same struct, or among the arguments or results of one call.
func (b *Builder) pairHandlers() map[*flow.Value]*flow.Value {
	pairs := map[*flow.Value]*flow.Value{}
	if len(b.built) == 0 {
		return pairs
	}
	pair := func(at flow.Site, values []*flow.Value) {
		handler := slices.IndexFunc(values, b.isHandler)
		for _, v := range values {
			if handler >= 0 && v.Obj != nil && !v.Symbolic() {
				if name := at.Field(v, "Name"); b.builtByName[name] != nil && pairs[name] == nil {
					pairs[name] = values[handler]
				}
			}
		}
	}
	inStruct := func(at flow.Site, v *flow.Value) {
		var values []*flow.Value
		for _, field := range at.Fields(v) {
			values = append(values, field.Value)
		}
		pair(at, values)
	}
	for _, made := range b.built {
		if made.adapted == nil && made.value.Obj.Parent != nil && made.done.Cond != nil {
			inStruct(made.done, made.value.Obj.Parent.Pointer())
		}
	}
	for _, holder := range b.holders {
		inStruct(b.Here(), holder.Pointer())
	}
	for _, frame := range b.Model.Startup.Frames {
		at := frame.Site
		pair(at, frame.Args)
		if at.Time = frame.End; frame.Result.Kind == flow.Tuple {
			pair(at, frame.Result.Args)
		}
	}
	return pairs
}

// isHandler reports whether v is a function that handles MCP requests.
func (b *Builder) isHandler(v *flow.Value) bool {
	v = v.Unbox()
	return (v.Kind == flow.Func || v.From() != nil) && v.Type != nil && v.Type.Kind == summary.Signature && b.Serves(v.Type)
}

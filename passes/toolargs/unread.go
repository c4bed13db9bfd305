package toolargs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/schema"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

func checkUnread(handlers []*handler, tally *rule.Tally) {
	type fault struct {
		*handler
		schema.Member
	}
	var faults []fault
	right := map[readPoint]bool{} // declarations that some tool has a use for
	for _, h := range handlers {
		properties, _ := h.schema.Properties()
		inSight := h.inSight()
		for _, p := range properties {
			if !inSight || h.reads(p.Name) {
				right[readPoint{p.Value.Pos, p.Name}] = true
			} else if !p.Value.Maybe && !strings.HasPrefix(p.Name, "_") { // a placeholder for clients that want a property
				faults = append(faults, fault{h, p})
			}
		}
	}
	for _, f := range faults {
		pos := f.Value.Pos
		if !pos.IsValid() || right[readPoint{pos, f.Name}] {
			pos = f.Pos
		}
		tally.Add(unread, f.Tool, pos, f.Name, func(who string) finding.Finding {
			return finding.Finding{
				Message: fmt.Sprintf("%s declares argument %q but never reads it; what the model sends is silently ignored", who, f.Name),
				Help:    "use it, or remove it from the schema",
			}
		})
	}
}

// inSight reports whether every use of the arguments is known.
func (h *handler) inSight() bool {
	return h.Registered() && !slices.ContainsFunc(h.uses(), func(use *surface.ArgumentUse) bool { return use == nil || use.Escapes })
}

func (h *handler) uses() []*surface.ArgumentUse {
	return append([]*surface.ArgumentUse{h.use}, h.middleware...)
}

// reads reports whether the handler or a middleware may read an argument.
func (h *handler) reads(name string) bool {
	return slices.ContainsFunc(h.uses(), func(use *surface.ArgumentUse) bool {
		return use != nil && (slices.ContainsFunc(use.Reads, func(read surface.ArgumentRead) bool { return read.Name == name }) ||
			slices.ContainsFunc(use.Structs, func(decoded surface.DecodedStruct) bool { return h.readsField(decoded, name) }))
	})
}

func (h *handler) readsField(decoded surface.DecodedStruct, name string) bool {
	fields, all := h.Model.JSONFields(decoded.Type)
	if !all || h.decodesItself(decoded.Type) {
		return true
	}
	return slices.ContainsFunc(fields, func(field *schema.Field) bool {
		return strings.EqualFold(field.Name, name) && (decoded.Escapes || decoded.Value.Selected(field.Path...) || h.selects(field))
	})
}

func (h *handler) decodesItself(t *summary.Type) bool {
	declared := h.Model.Machine.Declaration(t)
	return declared != nil && slices.ContainsFunc(declared.Methods, func(m summary.Method) bool { return strings.HasPrefix(m.Name, "Unmarshal") })
}

// selects reports whether any function that the handler runs names a field, even in a branch that did not run.
func (h *handler) selects(field *schema.Field) bool {
	seen := map[*summary.Func]bool{}
	var in func(fn *summary.Func) bool
	in = func(fn *summary.Func) bool {
		if fn == nil || seen[fn] {
			return false
		}
		seen[fn] = true
		p := fn.Package()
		for _, instr := range fn.Code {
			if instr.Op == summary.OpField || instr.Op == summary.OpFieldAddr {
				if key := p.Fields[instr.Aux]; key.Name == field.GoName() && p.Type(key.Owner).Name == field.Owner {
					return true
				}
			}
		}
		for callee := range fn.Named() {
			if literal := p.Func(p.Callees[callee].ID); literal != nil && literal.Literal && in(literal) {
				return true
			}
		}
		return false
	}
	for _, frame := range h.Run.Frames {
		if in(frame.Func) {
			return true
		}
	}
	return false
}

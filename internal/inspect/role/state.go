package role

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/summary"
)

// usesVariable reports whether fn itself uses records in a package variable.
func (r *Roles) usesVariable(fn *summary.Func) bool {
	p := fn.Package()
	return slices.ContainsFunc(fn.Consts, func(c summary.Const) bool {
		return c.Kind == summary.ConstGlobal && r.holdsRecords(p, c.Text, p.Type(c.Type))
	})
}

// usesReceiver reports whether the method fn itself uses records in a field of its receiver's type.
func (r *Roles) usesReceiver(fn *summary.Func) bool {
	if fn.Method == "" {
		return false
	}
	p := fn.Package()
	receiver := p.Type(fn.Params[0].Type).Deref().ID + "."
	return slices.ContainsFunc(fn.Code, func(in summary.Instr) bool {
		id := fieldID(p, in)
		return strings.HasPrefix(id, receiver) && r.holdsRecords(p, id, p.Type(in.Type))
	})
}

// holdsRecords reports whether a variable or field of type t is a map or slice
// that p changes after its initialisation.
func (r *Roles) holdsRecords(p *summary.Package, id string, t *summary.Type) bool {
	if t = t.Deref(); t.Kind != summary.Map && t.Kind != summary.Slice && t.ID != "sync.Map" {
		return false
	}
	return changedByPackage.Of(r.model, p.Path+" "+id)
}

// changedByPackage is asked with the path of a package, and a variable or field.
var changedByPackage = surface.NewSurvey("changed collection", func(m *surface.Model, subject string) bool {
	path, id, _ := strings.Cut(subject, " ")
	r, p := Of(m), m.Package(path)
	if r.records[p] == nil {
		r.records[p] = changedCollections(p)
	}
	return r.records[p][id]
})

func changedCollections(p *summary.Package) map[string]bool {
	changed := map[string]bool{}
	for _, fn := range p.Funcs {
		if strings.HasPrefix(fn.ID, p.Path+".init") {
			continue
		}
		for _, in := range fn.Code {
			if changesCollection(fn, in) {
				changed[placeOf(fn, in.Args[0])] = true
			}
		}
	}
	return changed
}

// changesCollection reports whether an instruction adds to or removes from its first operand.
func changesCollection(fn *summary.Func, in summary.Instr) bool {
	if in.Op == summary.OpCall && in.Aux >= 0 {
		id := fn.Package().Callees[in.Aux].ID
		return id == "delete" || id == "append" || id == "sync.Map.Store" || id == "sync.Map.LoadOrStore"
	}
	return in.Op == summary.OpUpdate
}

// placeOf names the variable or field that an operand is the address or the value of, or else is empty.
func placeOf(fn *summary.Func, operand summary.Ref) string {
	if operand < 0 {
		if c := fn.Consts[^operand]; c.Kind == summary.ConstGlobal {
			return c.Text
		}
		return ""
	}
	in := fn.Instr(operand)
	if in.Op == summary.OpLoad {
		return placeOf(fn, in.Args[0])
	}
	return fieldID(fn.Package(), in)
}

func fieldID(p *summary.Package, in summary.Instr) string {
	if in.Op != summary.OpFieldAddr && in.Op != summary.OpField {
		return ""
	}
	return p.Type(p.Fields[in.Aux].Owner).ID + "." + p.Fields[in.Aux].Name
}

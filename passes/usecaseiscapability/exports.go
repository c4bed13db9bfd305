package usecaseiscapability

import (
	"slices"

	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// exports are the functions and variables that a file exports, error values aside.
type exports struct {
	capabilities, contracts, others []summary.Decl
}

// exportsByFile is indexed like pkg.Files.
func exportsByFile(m *model.Program, pkg *summary.Package) []exports {
	files := make([]exports, len(pkg.Files))
	for _, decl := range pkg.Decls {
		file, t := &files[decl.Pos.File], pkg.Type(decl.Type)
		switch {
		case decl.Kind != summary.DeclFunc && decl.Kind != summary.DeclVar:
		case isCapability(m, provided(t)):
			file.capabilities = append(file.capabilities, decl)
		case m.Layer.IsContract(provided(t)):
			file.contracts = append(file.contracts, decl)
		case decl.Kind == summary.DeclFunc || !isError(m, t, decl.Name):
			file.others = append(file.others, decl)
		}
	}
	return files
}

// provided returns the type that a constructor makes, or else t.
func provided(t *summary.Type) *summary.Type {
	if t.Kind != summary.Signature || len(t.Results) == 0 || len(t.Results) > 2 {
		return t
	}
	if len(t.Results) == 2 && t.TypeOf(t.Results[1]).ID != "error" {
		return t
	}
	return t.TypeOf(t.Results[0])
}

// isCapability also accepts a struct that embeds a capability, as a wrapper may return.
func isCapability(m *model.Program, t *summary.Type) bool {
	declared := declaration(m, t)
	return m.Layer.IsCapability(t) || declared != nil && slices.ContainsFunc(declared.Members, func(field summary.Member) bool {
		return field.Embedded && m.Layer.IsCapability(declared.TypeOf(field))
	})
}

// isError goes by the variable's name only where the type's methods are not at hand.
func isError(m *model.Program, t *summary.Type, name string) bool {
	if declared := declaration(m, t); declared != nil {
		t = declared
	} else if t.Kind != summary.Interface {
		return t.Deref().Pkg != "" && names.ErrorVariable.In(name)
	}
	return t.ID == "error" || slices.ContainsFunc(t.Methods, func(method summary.Method) bool { return method.Name == "Error" && method.Arity == 1 })
}

func declaration(m *model.Program, t *summary.Type) *summary.Type {
	if home := m.Package(t.Deref().Pkg); home != nil {
		return home.Declaration(t.Deref().ID)
	}
	return nil
}

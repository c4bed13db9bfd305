package flow

import (
	"maps"

	"github.com/mcplint/mcplint/internal/summary"
)

// Libraries tells a machine of code beyond the standard library.
type Libraries interface {
	// Model returns the model of a function that has no body, or nil. Unlike with [Config.Describe],
	// the own methods that the function is handed may still run.
	Model(*Symbol) Model
	// BeforeFill is told of a call that is about to fill in what the targets point to.
	BeforeFill(m *Machine, c *Call, targets []*Value)
	// Stored is told of a store to a field of a type that is not described, and reports whether it has dealt with it.
	Stored(m *Machine, owner *summary.Type, field *Object, v *Value) bool
}

type noLibraries struct{}

func (noLibraries) Model(*Symbol) Model                                  { return nil }
func (noLibraries) BeforeFill(*Machine, *Call, []*Value)                 {}
func (noLibraries) Stored(*Machine, *summary.Type, *Object, *Value) bool { return false }

// innerModels are those of the library_*.go files, by ID. They need the machine's insides, and so cannot be among [Libraries].
var innerModels = map[string]Model{}

// The models call back into the evaluator, so an initialiser would refer to itself.
func init() {
	for _, table := range []map[string]Model{commandModels(), errgroupModels(), injectorModels()} {
		maps.Copy(innerModels, table)
	}
}

// libraryModel returns the model of a function that has no body, or nil.
func (m *Machine) libraryModel(sym *Symbol) Model {
	if model := innerModels[sym.ID]; model != nil {
		return model
	}
	for _, modelOf := range []func(*Symbol) Model{standardModel, envModel, m.config.Libraries.Model} {
		if model := modelOf(sym); model != nil {
			return model
		}
	}
	return nil
}

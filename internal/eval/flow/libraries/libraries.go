// Package libraries describes to the evaluator the third-party libraries that pass values along,
// above all those through which a program gets its settings.
package libraries

import (
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// Models is the [flow.Libraries] of all that this package knows.
type Models struct{}

// standardTwins names, for a function of a library, one of the standard library whose model fits it.
var standardTwins = map[string]string{
	"github.com/samber/lo.Filter":   "slices.DeleteFunc",
	"github.com/samber/lo.Contains": "slices.Contains",
}

// Model returns the model of a function, or nil.
func (Models) Model(sym *flow.Symbol) flow.Model {
	switch {
	case standardTwins[sym.ID] != "":
		return flow.StandardModel(standardTwins[sym.ID])
	case sym.Pkg == "github.com/spf13/pflag":
		return flow.FlagModel(sym)
	case sym.Pkg == viperPackage:
		return viperModel(sym)
	case strings.HasPrefix(sym.Pkg, urfavePackage):
		return urfaveModel(sym)
	}
	return nil
}

// BeforeFill gives a struct the defaults that a configuration library is about to.
func (Models) BeforeFill(m *flow.Machine, c *flow.Call, targets []*flow.Value) {
	presetDefaults(m, c, targets)
}

// Stored notes a flag that is defined by filling in a struct.
func (Models) Stored(m *flow.Machine, owner *summary.Type, field *flow.Object, v *flow.Value) bool {
	if !isUrfaveFlag(owner) || v.Unbox().Kind == flow.Func {
		return false
	}
	defineUrfaveFlag(m, field.Parent.Pointer())
	return true
}

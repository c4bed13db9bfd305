package libraries

import (
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

const urfavePackage = "github.com/urfave/cli"

func urfaveModel(sym *flow.Symbol) flow.Model {
	if sym.Recv != "" && (sym.Name == "String" || sym.Name == "Bool" || sym.Name == "Int") {
		return flow.ReadSetting(flow.FlagSetting)
	}
	return nil
}

func isUrfaveFlag(t *summary.Type) bool {
	return strings.HasPrefix(t.Pkg, urfavePackage) && strings.Contains(t.Name, "Flag")
}

// defineUrfaveFlag notes a flag as far as its struct has been filled in.
func defineUrfaveFlag(m *flow.Machine, flag *flow.Value) {
	field := func(name string) *flow.Value { return m.Here().Field(flag, name) }
	if name := field("Name"); !name.IsNil() {
		if setting := m.DefineSetting(flow.FlagSetting, name, field("Value")); setting != nil {
			m.SetField(field("Destination"), setting)
		}
	}
}

package libraries

import (
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

const viperPackage = "github.com/spf13/viper"

func viperModel(sym *flow.Symbol) flow.Model {
	switch {
	case strings.HasPrefix(sym.Name, "Get") && sym.Name != "GetViper":
		return flow.ReadSetting(flow.ConfigSetting)
	case sym.Name == "SetDefault":
		return setDefault
	case sym.Name == "BindPFlag":
		return bindFlag
	}
	return nil
}

func setDefault(m *flow.Machine, c *flow.Call) *flow.Value {
	m.DefineSetting(flow.ConfigSetting, c.Arg(0), c.Arg(1).Unbox())
	return nil
}

func bindFlag(m *flow.Machine, c *flow.Call) *flow.Value {
	if lookup := c.Arg(1).From(); lookup != nil {
		key, _ := c.Arg(0).Str()
		name, _ := lookup.Arg(0).Str()
		if flag := m.Setting(flow.FlagSetting, name); flag != nil {
			m.BindSetting(flow.ConfigSetting, key, flag)
		}
	}
	return nil
}

package flow

import (
	"strings"
)

// Where a Setting comes from, as its Int.
const (
	ConfigSetting = iota // a file, or anything else that a library decodes
	FlagSetting
	EnvSetting
)

const (
	pflagPackage = "github.com/spf13/pflag"
	viperPackage = "github.com/spf13/viper"
)

// settingModel returns the model of a function that defines or reads a setting, or nil.
func settingModel(sym *Symbol) Model {
	switch {
	case sym.ID == "os.Getenv":
		return func(m *Machine, c *Call) *Value { return m.environment(c) }
	case sym.ID == "os.LookupEnv":
		return func(m *Machine, c *Call) *Value {
			if v := m.environment(c); v != nil {
				return NewTuple(v, Not(equal(v, NewString(""), m.site.Cond)))
			}
			return nil
		}
	case (sym.Pkg == "flag" || sym.Pkg == pflagPackage) && (sym.Recv == "" || sym.Recv == "FlagSet"):
		if strings.HasPrefix(sym.Name, "Get") {
			return readSetting("flag ")
		}
		return defineFlag
	case sym.Pkg == viperPackage && strings.HasPrefix(sym.Name, "Get") && sym.Name != "GetViper":
		return readSetting("key ")
	case strings.HasPrefix(sym.Pkg, urfavePackage) && sym.Recv != "" && (sym.Name == "String" || sym.Name == "Bool" || sym.Name == "Int"):
		return readSetting("flag ")
	case sym.Pkg == viperPackage && sym.Name == "SetDefault":
		return func(m *Machine, c *Call) *Value {
			m.defineSetting("key ", ConfigSetting, c.Arg(0), c.Arg(1).Unbox())
			return nil
		}
	case strings.HasPrefix(sym.Pkg, "github.com/caarlos0/env") && strings.HasPrefix(sym.Name, "ParseAs"):
		return parseAs
	case strings.HasPrefix(sym.Pkg, "github.com/caarlos0/env") && sym.Name == "Must":
		return mustParse
	case sym.Pkg == viperPackage && sym.Name == "BindPFlag":
		return bindFlag
	}
	return nil
}

func (m *Machine) defineSetting(prefix string, source int64, name, fallback *Value) *Value {
	text, ok := name.Str()
	if !ok {
		return nil
	}
	setting := &Value{Kind: Setting, Int: source, Text: text, Type: fallback.Type, Args: []*Value{fallback}, Origin: name.Origin}
	m.settings[prefix+text] = setting
	return setting
}

func (m *Machine) environment(c *Call) *Value {
	if name, _ := c.Arg(0).Str(); m.settings["env "+name] != nil {
		return m.settings["env "+name]
	}
	return m.defineSetting("env ", EnvSetting, c.Arg(0), &Value{Kind: String, Type: c.Sig.TypeOf(c.Sig.Results[0])})
}

// defineFlag models String, StringVar, StringP, StringVarP and their like, which
// take (pointer,) name, (shorthand,) default and usage.
func defineFlag(m *Machine, c *Call) *Value {
	params := c.Params()
	name, short := strings.CutSuffix(c.Name, "P")
	name, binds := strings.CutSuffix(name, "Var")
	if want := 3 + side(!short) + side(!binds); len(params) != want || name == "" || strings.HasSuffix(name, "Func") || name == "Text" {
		return m.Default(c)
	}
	setting := m.defineSetting("flag ", FlagSetting, params[side(!binds)], params[len(params)-2])
	switch {
	case setting == nil:
		return m.Default(c)
	case binds:
		m.SetField(params[0], setting)
		return nil
	}
	return m.PointerTo(setting)
}

func readSetting(prefix string) Model {
	return func(m *Machine, c *Call) *Value {
		name, ok := c.Arg(0).Str()
		if !ok || len(c.Params()) != 1 {
			return nil
		}
		setting := m.settings[prefix+name]
		if setting == nil {
			setting = m.settings["flag "+name] // viper's BindPFlags binds them all
		}
		results := m.Results(c)
		if setting == nil {
			// Its default may be set where the evaluator does not see it.
			setting = m.defineSetting(prefix, ConfigSetting, c.Arg(0), results.Nth(0))
		}
		if results.Kind == Tuple {
			return NewTuple(setting, results.Nth(1))
		}
		return setting
	}
}

func bindFlag(m *Machine, c *Call) *Value {
	if lookup := c.Arg(1).From(); lookup != nil {
		key, _ := c.Arg(0).Str()
		name, _ := lookup.Arg(0).Str()
		if flag := m.settings["flag "+name]; flag != nil {
			m.settings["key "+key] = flag
		}
	}
	return nil
}

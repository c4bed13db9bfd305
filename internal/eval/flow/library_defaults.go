package flow

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

const urfavePackage = "github.com/urfave/cli"

// tagReaders are the libraries that fill in a struct, and take defaults from its tags.
var tagReaders = []string{
	"github.com/alexflint/go-arg", "github.com/alecthomas/kong", "github.com/caarlos0/env", "github.com/kelseyhightower/envconfig",
	"github.com/ilyakaznacheev/cleanenv", "github.com/jessevdk/go-flags", "github.com/creasty/defaults",
	"github.com/mcuadros/go-defaults",
}

// presetDefaults gives a struct the defaults that a configuration library is about to.
func (m *Machine) presetDefaults(c *Call, targets []*Value) {
	byKey := c.Pkg == viperPackage && (c.Name == "Unmarshal" || c.Name == "UnmarshalExact")
	if !byKey && !slices.ContainsFunc(tagReaders, func(pkg string) bool { return strings.HasPrefix(c.Pkg, pkg) }) {
		return
	}
	var preset func(o *Object, t *summary.Type, key string)
	preset = func(o *Object, t *summary.Type, key string) {
		if t = m.Declaration(t); t == nil || t.Kind != summary.Struct {
			return
		}
		for _, member := range t.Members {
			tag, field := reflect.StructTag(member.Tag), t.TypeOf(member)
			name, _, _ := strings.Cut(tag.Get("mapstructure"), ",")
			name = key + cmp.Or(name, strings.ToLower(member.Name))
			value := constantOf(cmp.Or(tag.Get("default"), tag.Get("envDefault"), tag.Get("env-default")), field)
			if byKey {
				value = m.settings["key "+name]
			}
			if field.Kind == summary.Struct {
				preset(o.Child(member.Name), field, name+".")
			} else if value != nil && o.Child(member.Name).read(m.now(), m.site.Cond).IsNil() {
				m.Set(o.Child(member.Name), value)
			}
		}
	}
	for _, arg := range targets {
		for _, item := range append(c.Items(arg), Item{Value: arg}) {
			if target := item.Value.Unbox(); target.Kind == Pointer {
				preset(target.Obj, target.Obj.Type, "")
			}
		}
	}
}

// constantOf parses the text of a default. It returns nil if there is none of that type.
func constantOf(text string, t *summary.Type) *Value {
	if text != "" && t.Kind == summary.String {
		return &Value{Kind: String, Text: text, Type: t}
	}
	if b, err := strconv.ParseBool(text); err == nil && t.Kind == summary.Bool {
		return NewBool(b)
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && t.Kind == summary.Int {
		return &Value{Kind: Int, Int: n, Type: t}
	}
	return nil
}

// defineStructFlag notes a flag of urfave/cli, as far as its struct has been filled in.
func (m *Machine) defineStructFlag(flag *Object) {
	field := func(name string) *Value { return flag.Child(name).read(m.now(), m.site.Cond) }
	if name := field("Name"); !name.IsNil() {
		if setting := m.defineSetting("flag ", FlagSetting, name, field("Value")); setting != nil {
			m.SetField(field("Destination"), setting)
		}
	}
}

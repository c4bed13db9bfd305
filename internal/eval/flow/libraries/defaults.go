package libraries

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// tagReaders are the libraries that fill in a struct, and take defaults from its tags.
var tagReaders = []string{
	"github.com/alexflint/go-arg", "github.com/alecthomas/kong", "github.com/caarlos0/env", "github.com/kelseyhightower/envconfig",
	"github.com/ilyakaznacheev/cleanenv", "github.com/jessevdk/go-flags", "github.com/creasty/defaults",
	"github.com/mcuadros/go-defaults",
}

// presetDefaults takes the defaults from the tags of the fields, or from viper's keys.
func presetDefaults(m *flow.Machine, c *flow.Call, targets []*flow.Value) {
	byKey := c.Pkg == viperPackage && (c.Name == "Unmarshal" || c.Name == "UnmarshalExact")
	if !byKey && !slices.ContainsFunc(tagReaders, func(pkg string) bool { return strings.HasPrefix(c.Pkg, pkg) }) {
		return
	}
	var preset func(o *flow.Object, t *summary.Type, key string)
	preset = func(o *flow.Object, t *summary.Type, key string) {
		if t = m.Declaration(t); t == nil || t.Kind != summary.Struct {
			return
		}
		for _, member := range t.Members {
			tag, field := reflect.StructTag(member.Tag), t.TypeOf(member)
			name, _, _ := strings.Cut(tag.Get("mapstructure"), ",")
			name = key + cmp.Or(name, strings.ToLower(member.Name))
			value := constantOf(cmp.Or(tag.Get("default"), tag.Get("envDefault"), tag.Get("env-default")), field)
			if byKey {
				value = m.Setting(flow.ConfigSetting, name)
			}
			if field.Kind == summary.Struct {
				preset(o.Child(member.Name), field, name+".")
			} else if value != nil && m.Here().Field(o.Pointer(), member.Name).IsNil() {
				m.Set(o.Child(member.Name), value)
			}
		}
	}
	for _, arg := range targets {
		for _, item := range append(c.Items(arg), flow.Item{Value: arg}) {
			if target := item.Value.Unbox(); target.Kind == flow.Pointer {
				preset(target.Obj, target.Obj.Type, "")
			}
		}
	}
}

// constantOf parses the text of a default. It returns nil if there is none of that type.
func constantOf(text string, t *summary.Type) *flow.Value {
	if text != "" && t.Kind == summary.String {
		return &flow.Value{Kind: flow.String, Text: text, Type: t}
	}
	if b, err := strconv.ParseBool(text); err == nil && t.Kind == summary.Bool {
		return flow.NewBool(b)
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && t.Kind == summary.Int {
		return &flow.Value{Kind: flow.Int, Int: n, Type: t}
	}
	return nil
}

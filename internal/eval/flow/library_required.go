package flow

import (
	"reflect"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// A demand is what a library's tags ask of a setting.
type demand uint8

const (
	nothing  demand = iota
	presence        // it has to be set, and may be empty
	content
)

// demandOf returns how a call reads the demands of a struct's tags, or nil if it enforces none.
func demandOf(c *Call) func(reflect.StructTag) demand {
	in := func(pkg string, prefixes ...string) bool {
		return strings.HasPrefix(c.Pkg, "github.com/"+pkg) &&
			slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(strings.TrimPrefix(c.Name, "Must"), prefix) })
	}
	switch {
	case in("caarlos0/env", "Parse"), in("sethvargo/go-envconfig", "Process"):
		return func(tag reflect.StructTag) demand {
			_, options, _ := strings.Cut(tag.Get("env"), ",")
			return max(listed(options, "notEmpty", content), listed(options, "required", presence))
		}
	case in("kelseyhightower/envconfig", "Process"):
		return func(tag reflect.StructTag) demand { return listed(tag.Get("required"), "true", presence) }
	case in("ilyakaznacheev/cleanenv", "Read"):
		return func(tag reflect.StructTag) demand { return listed(tag.Get("env-required"), "true", presence) }
	case in("go-playground/validator", "Struct") && (c.Name == "Struct" || c.Name == "StructCtx"):
		return func(tag reflect.StructTag) demand {
			if rules := tag.Get("validate"); !strings.HasPrefix(rules, "omit") {
				return listed(rules, "required", content)
			}
			return nothing
		}
	}
	return nil
}

func listed(options, word string, d demand) demand {
	if slices.ContainsFunc(strings.Split(options, ","), func(option string) bool { return strings.TrimSpace(option) == word }) {
		return d
	}
	return nothing
}

// enforceTags has a library that checks a struct's tags fail if a text that they call for is empty.
func (m *Machine) enforceTags(c *Call, targets []*Value) {
	read := demandOf(c)
	if read == nil {
		return
	}
	var failures []Alt
	otherwise := m.site.Cond
	var visit func(config *Value, t *summary.Type, path []string)
	visit = func(config *Value, t *summary.Type, path []string) {
		if t != nil && t.Name != "" {
			t = m.Declaration(t)
		}
		if t == nil || t.Kind != summary.Struct {
			return
		}
		for _, member := range t.Members {
			tag, field, path := reflect.StructTag(member.Tag), t.TypeOf(member), append(slices.Clip(path), member.Name)
			switch d := read(tag); {
			case field.Kind == summary.Struct && tag.Get("validate") != "-":
				visit(config, field, path)
			case field.Kind != summary.String:
			case d == presence:
				if text := *m.Here().Field(config, path...); text.Symbolic() {
					text.Required = true
					m.SetField(config, &text, path...)
				}
			case d == content:
				isEmpty := equal(m.Here().Field(config, path...), NewString(""), otherwise)
				if _, known := decide(isEmpty, otherwise); !known {
					var empty *Cond
					empty, otherwise = otherwise.split(isEmpty)
					failures = append(failures, Alt{When: empty})
				}
			}
		}
	}
	for _, arg := range targets {
		if config := arg.Unbox(); config.Kind == Pointer || config.Kind == Struct {
			visit(config, config.Obj.Type, nil)
		} else if config.Symbolic() {
			visit(config, arg.Type.Deref(), nil)
		}
	}
	if failures == nil {
		return
	}
	last := &c.Result
	if c.Result.Kind == Tuple {
		last = &c.Result.Args[len(c.Result.Args)-1]
	}
	failed := **last
	failed.NonNil = true
	for i := range failures {
		failures[i].Value = &failed
	}
	*last = Choose(append(failures, Alt{*last, otherwise})...)
}

// envModel returns the model of a function of caarlos0/env, or nil.
func envModel(sym *Symbol) Model {
	switch {
	case !strings.HasPrefix(sym.Pkg, "github.com/caarlos0/env"):
	case strings.HasPrefix(sym.Name, "ParseAs"):
		return parseAs
	case sym.Name == "Must":
		return mustParse
	}
	return nil
}

// parseAs models caarlos0/env's function of that name, which fills in a struct of its own.
func parseAs(m *Machine, c *Call) *Value {
	c.Result = m.Results(c)
	config := m.NewVariable(c.Result.Nth(0).Type).Pointer()
	m.fillFrom(c, []*Value{config})
	return NewTuple(m.Here().Deref(config), c.Result.Nth(1))
}

// mustParse models caarlos0/env's Must, which panics on an error.
func mustParse(m *Machine, c *Call) *Value {
	if succeeds, _ := m.Branch(m.IsZero(c.Arg(1))); succeeds != nil {
		m.site.Cond = succeeds
	}
	return c.Arg(0)
}

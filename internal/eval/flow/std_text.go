package flow

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

func textModels() map[string]Model {
	models := map[string]Model{
		"fmt.Sprintf":   func(m *Machine, c *Call) *Value { return m.Here().Format(c.Args[0], c.Args[1]) },
		"fmt.Sprint":    func(m *Machine, c *Call) *Value { return joinItems(m, c.Args[0], unset) },
		"strings.Join":  func(m *Machine, c *Call) *Value { return joinItems(m, c.Args[0], c.Args[1]) },
		"path.Join":     joinPath,
		"strings.Clone": passesOn,
		"strconv.Itoa": func(_ *Machine, c *Call) *Value {
			if n := c.Args[0]; n.Kind == Int {
				return derived(NewString(strconv.FormatInt(n.Int, 10)), n)
			}
			return nil
		},
		"hash.Hash.Sum": sumWritten,
		"fmt.Fprintf":   func(m *Machine, c *Call) *Value { return writeText(m, c, m.Here().Format(c.Args[1], c.Args[2])) },
		"fmt.Fprint":    func(m *Machine, c *Call) *Value { return writeText(m, c, joinItems(m, c.Args[1], unset)) },
		"fmt.Fprintln": func(m *Machine, c *Call) *Value {
			return writeText(m, c, concat(joinItems(m, c.Args[1], NewString(" ")), NewString("\n")))
		},
	}
	for id, f := range stringFuncs {
		models[id] = onText(f)
	}
	return models
}

// stringFuncs compute library functions of strings.
var stringFuncs = func() map[string]func([]string) *Value {
	funcs := map[string]func([]string) *Value{
		"strings.ToLower":    func(s []string) *Value { return NewString(strings.ToLower(s[0])) },
		"strings.ToUpper":    func(s []string) *Value { return NewString(strings.ToUpper(s[0])) },
		"strings.TrimSpace":  func(s []string) *Value { return NewString(strings.TrimSpace(s[0])) },
		"regexp.QuoteMeta":   func(s []string) *Value { return NewString(regexp.QuoteMeta(s[0])) },
		"strings.ReplaceAll": func(s []string) *Value { return NewString(strings.ReplaceAll(s[0], s[1], s[2])) },
		"strings.Split":      func(s []string) *Value { return listOfStrings(strings.Split(s[0], s[1])) },
		"strings.Fields":     func(s []string) *Value { return listOfStrings(strings.Fields(s[0])) },
		"strings.CutPrefix": func(s []string) *Value {
			rest, found := strings.CutPrefix(s[0], s[1])
			return NewTuple(NewString(rest), NewBool(found))
		},
		"strings.Cut": func(s []string) *Value {
			before, after, found := strings.Cut(s[0], s[1])
			return NewTuple(NewString(before), NewString(after), NewBool(found))
		},
	}
	funcs["strings.SplitSeq"], funcs["strings.FieldsSeq"] = funcs["strings.Split"], funcs["strings.Fields"]
	for name, f := range map[string]func(string, string) string{
		"TrimPrefix": strings.TrimPrefix, "TrimSuffix": strings.TrimSuffix,
		"Trim": strings.Trim, "TrimLeft": strings.TrimLeft, "TrimRight": strings.TrimRight,
	} {
		funcs["strings."+name] = func(s []string) *Value { return NewString(f(s[0], s[1])) }
	}
	for name, f := range map[string]func(string, string) bool{
		"HasPrefix": strings.HasPrefix, "HasSuffix": strings.HasSuffix,
		"Contains": strings.Contains, "EqualFold": strings.EqualFold,
	} {
		funcs["strings."+name] = func(s []string) *Value { return NewBool(f(s[0], s[1])) }
	}
	return funcs
}()

// onText models a function of strings for constant arguments. The first may be one of several.
func onText(f func([]string) *Value) Model {
	return func(m *Machine, c *Call) *Value {
		if slices.ContainsFunc(c.Args, isTried) {
			return nil
		}
		texts := make([]string, len(c.Args))
		for i, arg := range c.Args[1:] {
			if !arg.Scalar() {
				return nil
			}
			texts[i+1] = arg.Text
		}
		var alts []Alt
		for _, alt := range c.Args[0].Options(m.site.Cond) {
			if !alt.Value.Scalar() {
				return nil
			}
			texts[0] = alt.Value.Text
			out := derived(derived(f(texts), c.Args...), alt.Value)
			out.Origin = alt.Value.Origin
			for _, result := range out.Args {
				derived(result, out).Origin = out.Origin
			}
			alts = append(alts, Alt{out, alt.When})
		}
		return Choose(alts...)
	}
}

func listOfStrings(texts []string) *Value {
	values := make([]*Value, len(texts))
	for i, text := range texts {
		values[i] = NewString(text)
	}
	return NewList(values...)
}

// CutsText reports whether a call returns an iterator over the pieces of a text.
func (c *Call) CutsText() bool {
	return c.Pkg == "strings" && (strings.HasSuffix(c.Name, "Seq") || c.Name == "Lines")
}

// piecesOf returns the list for which such an iterator stands.
func piecesOf(iterator *Value, t *summary.Type) *Value {
	piece := &Value{Kind: Element, Type: t, Args: []*Value{iterator, {Kind: Unknown}}, labels: iterator.Labels()}
	return newList([]item{{loc: holding(piece), many: true}}, false)
}

var verb = regexp.MustCompile(`%[-+# 0-9.*\[\]]*[a-zA-Z%]`)

// Format returns fmt.Sprintf(format, args...) as of s.
func (s Site) Format(format, args *Value) *Value {
	items := s.Items(args)
	if format.Kind != String {
		parts := []*Value{format}
		for _, it := range items {
			parts = append(parts, printed(it.Value, "%_"))
		}
		return concat(parts...)
	}
	literal := func(text string) *Value {
		return &Value{Kind: String, Text: text, Origin: format.Origin, Soft: format.Soft}
	}
	var parts []*Value
	rest, next := 0, 0
	for _, span := range verb.FindAllStringIndex(format.Text, -1) {
		parts, rest = append(parts, literal(format.Text[rest:span[0]])), span[1]
		directive := format.Text[span[0]:span[1]]
		if open, end := strings.IndexByte(directive, '['), strings.IndexByte(directive, ']'); open >= 0 && end > open {
			if n, err := strconv.Atoi(directive[open+1 : end]); err == nil && n > 0 {
				next, directive = n-1, directive[:open]+directive[end+1:]
			}
		}
		switch next += strings.Count(directive, "*"); {
		case directive == "%%":
			parts = append(parts, literal("%"))
			continue
		case next < len(items):
			parts = append(parts, printed(items[next].Value, directive))
		default:
			parts = append(parts, &Value{Kind: Unknown, Args: []*Value{args}, labels: args.Labels()})
		}
		next++
	}
	return concat(append(parts, literal(format.Text[rest:]))...)
}

// printed returns v as a formatting directive prints it.
func printed(v *Value, directive string) *Value {
	plain := directive == "%s" || directive == "%v" || directive == "%d" || directive == "%w"
	switch inner := v.Unbox(); {
	case inner.Kind == Int && plain:
		return derived(NewString(strconv.FormatInt(inner.Int, 10)), inner)
	case mergeable(inner) && directive == "%q":
		return derived(&Value{Kind: String, Text: strconv.Quote(inner.Text), Origin: inner.Origin}, inner)
	case plain && (inner.Kind == String || inner.Kind == Concat || inner.Kind == Choice || inner.Symbolic()):
		return inner
	}
	return &Value{Kind: Unknown, Text: directive, Type: v.Type, Args: []*Value{v}, labels: v.Labels()}
}

func joinItems(m *Machine, list, separator *Value) *Value {
	var parts []*Value
	for i, it := range m.Here().Items(list) {
		part := printed(it.Value, "%v")
		if it.Value.Kind == Zero {
			part = it.Value
		}
		if i > 0 {
			part = concat(separator, part)
		}
		if it.When != m.site.Cond {
			_, without := m.site.Cond.splitOn(it.When)
			part = Choose(Alt{part, it.When}, Alt{NewString(""), without})
		}
		parts = append(parts, part)
	}
	return concat(parts...)
}

func joinPath(m *Machine, c *Call) *Value {
	joined := joinItems(m, c.Args[0], NewString("/"))
	if joined.Kind == String {
		return derived(&Value{Kind: String, Text: path.Clean(joined.Text), Origin: joined.Origin}, joined)
	}
	if joined.Kind == Concat && len(m.Here().Items(c.Args[0])) > 1 {
		joined.Text = Cleaned
	}
	return joined
}

// sumWritten makes a digest a result of all that has been written to its hash.
func sumWritten(m *Machine, c *Call) *Value {
	for _, earlier := range slices.Backward(m.run.Calls) {
		if earlier.Time < c.Receiver().born {
			break
		}
		if earlier != c && len(earlier.Args) > 1 && earlier.Args[0].Unbox() == c.Receiver() && earlier.Name != "Sum" {
			c.Args = append(slices.Clip(c.Args), earlier.Args[1:]...)
		}
	}
	return m.Results(c)
}

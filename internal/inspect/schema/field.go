package schema

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/mcplint/mcplint/internal/summary"
)

// A Field is a field of a Go struct, as JSON sees it.
type Field struct {
	Name  string   // in JSON
	Path  []string // the Go names that select it: embedded fields, then its own
	Owner string   // the struct that declares it; empty if that has no name
	Type  *summary.Type
	Tag   Tag
	Pos   summary.Position
	// NeedsOmitEmpty says that the inferred schema requires it only for want of that option.
	NeedsOmitEmpty bool

	embedded bool
	exported bool
}

// GoName returns the field's name in Go.
func (f *Field) GoName() string { return f.Path[len(f.Path)-1] }

// String names the field as in "Input.Limit".
func (f *Field) String() string { return strings.TrimPrefix(f.Owner+"."+f.GoName(), ".") }

// HasOption reports whether the json tag has an option, such as "omitempty".
func (f *Field) HasOption(option string) bool {
	return slices.Contains(strings.Split(f.Tag.Get("json"), ",")[1:], option)
}

func (f *Field) tagName() string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	return name
}

func (f *Field) optional() bool { return f.HasOption("omitempty") || f.HasOption("omitzero") }
func (f *Field) skipped() bool  { return f.Tag.Get("json") == "-" }

// declared returns the fields that a struct declares, or false for another module's struct.
func (r *Reader) declared(t *summary.Type) ([]*Field, bool) {
	decl, bound := t, map[string]*summary.Type{}
	if t.Pkg != "" {
		if decl = r.Machine.Declaration(t); decl == nil {
			return nil, false
		}
		for i, arg := range t.Args() {
			if i < len(decl.TypeParams) {
				bound[decl.TypeParams[i]] = arg
			}
		}
	}
	fields := make([]*Field, len(decl.Members))
	for i, member := range decl.Members {
		f := &Field{
			Path: []string{member.Name}, Owner: t.Name, Type: decl.TypeOf(member).Substitute(bound), Tag: Tag(member.Tag),
			Pos: decl.Package().Position(member.Pos), embedded: member.Embedded, exported: member.Exported(),
		}
		f.Name = cmp.Or(f.tagName(), member.Name)
		fields[i] = f
	}
	return fields, true
}

// flatten lists a struct's fields, with those of each embedded struct that opens
// accepts after that struct's own entry, and reports whether all were in sight.
func (r *Reader) flatten(t *summary.Type, opens func(*Field) bool, outer ...string) ([]*Field, bool) {
	if slices.Contains(outer, t.ID) {
		return nil, true
	}
	own, all := r.declared(t)
	var fields []*Field
	for _, f := range own {
		fields = append(fields, f)
		if !f.embedsStruct() || !opens(f) {
			continue
		}
		inner, ok := r.flatten(f.Type.Deref(), opens, append(outer, t.ID)...)
		for _, promoted := range inner {
			promoted.Path = slices.Concat(f.Path, promoted.Path)
		}
		fields, all = append(fields, inner...), all && ok
	}
	return fields, all
}

func (f *Field) embedsStruct() bool { return f.embedded && f.Type.Deref().Kind == summary.Struct }

// Fields returns the fields of a struct, or of the one that t points to, that
// encoding/json reads and writes. It reports false if some are out of sight, as
// those of another module's struct are.
func (r *Reader) Fields(t *summary.Type) ([]*Field, bool) {
	if t = t.Deref(); t == nil || t.Kind != summary.Struct {
		return nil, false
	}
	named := func(f *Field) bool { return validName(f.tagName()) }
	fields, all := r.flatten(t, func(f *Field) bool { return !named(f) && !f.skipped() })
	fields = slices.DeleteFunc(fields, func(f *Field) bool {
		return f.skipped() || !f.exported && !f.embedsStruct() || f.embedsStruct() && !named(f)
	})
	for _, f := range fields {
		if !named(f) {
			f.Name = f.GoName()
		}
	}
	return dominant(fields, func(f *Field) string { return f.Name }, func(f *Field) int {
		if named(f) {
			return 2 * len(f.Path)
		}
		return 2*len(f.Path) + 1
	}), all
}

// visibleFields is like reflect.VisibleFields, which goes by Go names and not by JSON names.
func (r *Reader) visibleFields(t *summary.Type) ([]*Field, bool) {
	fields, all := r.flatten(t, func(*Field) bool { return true })
	return dominant(fields, (*Field).GoName, func(f *Field) int { return len(f.Path) }), all
}

// dominant keeps, of the fields of one name, the one that alone has the lowest rank.
func dominant(fields []*Field, name func(*Field) string, rank func(*Field) int) []*Field {
	rivals := map[string][]*Field{}
	for _, f := range fields {
		rivals[name(f)] = append(rivals[name(f)], f)
	}
	return slices.DeleteFunc(fields, func(f *Field) bool {
		return slices.ContainsFunc(rivals[name(f)], func(other *Field) bool { return other != f && rank(other) <= rank(f) })
	})
}

// validName reports whether encoding/json accepts a name in a tag.
func validName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}

// hasMethod reports whether an own type, or a pointer to it, has the method.
func (r *Reader) hasMethod(t *summary.Type, name string) bool { return r.method(t, name) != nil }

func (r *Reader) method(t *summary.Type, name string) *summary.Method {
	if decl := r.Machine.Declaration(t); decl != nil {
		if i := slices.IndexFunc(decl.Methods, func(m summary.Method) bool { return m.Name == name }); i >= 0 {
			return &decl.Methods[i]
		}
	}
	return nil
}

// foreign reports whether t is a named type of another module, whose methods are out of sight.
func (r *Reader) foreign(t *summary.Type) bool { return t.Pkg != "" && r.Machine.Declaration(t) == nil }

// identity tells apart the instances of a generic type, which share an ID.
func identity(t *summary.Type) string {
	parts := []string{t.ID}
	for _, arg := range t.Args() {
		parts = append(parts, "["+identity(arg)+"]")
	}
	return strings.Join(parts, "")
}

func pointee(t *summary.Type) *summary.Type {
	for depth := 0; t.Kind == summary.Pointer && depth < maxDepth; depth++ {
		t = t.Elem()
	}
	return t
}

func isBytes(t *summary.Type) bool { return t.Kind == summary.Slice && t.Elem().ID == "uint8" }

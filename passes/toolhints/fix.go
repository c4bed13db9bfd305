package toolhints

import (
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// The hints that fixes set, as indexes of [surface.HintNames].
const (
	readOnly = iota
	destructive
)

// values holds the hints to set.
type values map[int]bool

// spell joins what format makes of each hint, in order, leaving out what it makes nothing of.
func (v values) spell(separator string, format func(hint int, value bool) string) string {
	var parts []string
	for _, hint := range slices.Sorted(maps.Keys(v)) {
		if part := format(hint, v[hint]); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, separator)
}

func (v values) String() string {
	return v.spell(" and ", func(hint int, value bool) string { return fmt.Sprintf("%s: %t", model.HintNames[hint], value) })
}

// setHints returns the edit that adds hints where a tool is built, or nil if that place serves other tools too.
func setHints(t *model.Tool, want values) *finding.Fix {
	syntax, ok := t.SDK.HintSyntax()
	if !ok || t.Built.File != t.Pos.File || sharesPlace(t) {
		return nil
	}
	at := srcedit.Of(t.Model).At(t.Pos)
	qualifier, imported := at.Qualifier(syntax.Package, syntax.PackageName)
	if !imported {
		return nil
	}
	if syntax.Builder == "" {
		return srcedit.Fix(t.Pos, "State "+want.String(), setFields(at, syntax, qualifier, want))
	}
	if call := at.Call(syntax.Builder); call == nil || at.Text(call.Fun) != qualifier+syntax.Builder {
		return nil
	}
	options := want.spell(separator(at, at.Call(syntax.Builder)), func(hint int, value bool) string {
		return fmt.Sprintf("%s%s(%t)", qualifier, syntax.Options[hint], value)
	})
	return srcedit.Fix(t.Pos, "State "+want.String(), at.AddArg(syntax.Builder, options))
}

// places counts the tools that are named, and that are built, at each position.
type places struct{ named, built map[summary.Position]int }

func sharesPlace(t *model.Tool) bool {
	count := model.Derive(t.Model, func() places {
		count := places{map[summary.Position]int{}, map[summary.Position]int{}}
		for _, tool := range t.Model.Tools {
			count.named[tool.Pos]++
			count.built[tool.Built]++
		}
		return count
	})
	return count.named[t.Pos] > 1 || count.built[t.Built] > 1
}

// setFields adds hints to a tool that is a struct literal.
func setFields(at srcedit.Place, syntax model.HintSyntax, qualifier string, want values) *finding.Edit {
	tool := at.Literal(syntax.ToolType)
	if tool == nil || tool.Type != nil && at.Text(tool.Type) != qualifier+syntax.ToolType {
		return nil
	}
	fields := func(separator string) string {
		return want.spell(separator, func(hint int, value bool) string {
			switch {
			case hint == readOnly:
				return fmt.Sprintf("%s: %t", syntax.Fields[hint], value)
			case want[readOnly]:
				return "" // it would mean nothing
			case at.Allows("go1.26"):
				return fmt.Sprintf("%s: new(%t)", syntax.Fields[hint], value)
			case value:
				return syntax.Fields[hint] + ": &[]bool{true}[0]"
			}
			return syntax.Fields[hint] + ": new(bool)"
		})
	}
	for _, element := range tool.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && at.Text(pair.Key) == syntax.AnnotationsField {
			inner := at.MoveTo(pair.Value)
			annotations := inner.Literal(syntax.AnnotationsType)
			if annotations == nil {
				return nil
			}
			first, rest, _ := strings.Cut(fields(separator(inner, annotations)), ": ")
			return inner.SetField(syntax.AnnotationsType, first, rest)
		}
	}
	return at.SetField(syntax.ToolType, syntax.AnnotationsField, "&"+qualifier+syntax.AnnotationsType+"{"+fields(", ")+"}")
}

// separator returns what stands between the items of a call or literal: it keeps one to a line if they are.
func separator(at srcedit.Place, node ast.Node) string {
	text := at.Text(node)
	if !strings.HasSuffix(strings.TrimRight(text[:len(text)-1], " \t"), "\n") {
		return ", "
	}
	if strings.Contains(text, "\r\n") {
		return ",\r\n"
	}
	return ",\n"
}

// builderHolds reports whether pos lies in the very call that builds and names t.
func builderHolds(t *model.Tool, pos summary.Position) bool {
	syntax, _ := t.SDK.HintSyntax()
	if pos.File != t.Pos.File {
		return false
	}
	at := srcedit.Of(t.Model).At(t.Pos)
	call := at.Call(syntax.Builder)
	if call == nil {
		return false
	}
	start := at.Position(call)
	return start.Compare(pos) < 0 && pos.Line <= start.Line+strings.Count(at.Text(call), "\n")
}

package srcedit

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/rule/finding"
)

// Replace replaces a node of the place's file, which may be nil.
func (p Place) Replace(node ast.Node, text string) *finding.Edit {
	if node == nil {
		return nil
	}
	return p.edit(node.Pos(), node.End(), text)
}

func (p Place) edit(start, end token.Pos, text string) *finding.Edit {
	return &finding.Edit{File: p.name, Start: p.lines.Offset(start), End: p.lines.Offset(end), Text: text}
}

// SetField gives a field of the [Place.Literal] a value. It leaves a literal without keys alone.
func (p Place) SetField(typeName, field, value string) *finding.Edit {
	literal := p.Literal(typeName)
	if literal == nil {
		return nil
	}
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return nil
		}
		if key, ok := pair.Key.(*ast.Ident); ok && key.Name == field {
			return p.Replace(pair.Value, value)
		}
	}
	return p.appendTo(literal.Elts, literal.Rbrace, field+": "+value)
}

// AddArg appends an argument to the [Place.Call], unless that ends in "...".
func (p Place) AddArg(function, arg string) *finding.Edit {
	call := p.Call(function)
	if call == nil || call.Ellipsis.IsValid() {
		return nil
	}
	return p.appendTo(call.Args, call.Rparen, arg)
}

// appendTo adds an item to a list, on a line of its own if the closing bracket has one.
func (p Place) appendTo(items []ast.Expr, closing token.Pos, item string) *finding.Edit {
	if len(items) == 0 {
		if p.line(closing) == p.line(p.pos) {
			return p.edit(closing, closing, item)
		}
		return p.edit(closing, closing, item+","+p.lineEnd())
	}
	last := items[len(items)-1]
	lineStart := p.lines.LineStart(p.line(closing))
	if indent := p.between(lineStart, closing); last.End() < lineStart && strings.TrimSpace(indent) == "" {
		return p.edit(lineStart, lineStart, indent+"\t"+item+","+p.lineEnd())
	}
	return p.edit(last.End(), last.End(), ", "+item)
}

func (p Place) line(pos token.Pos) int { return p.lines.PositionFor(pos, false).Line }

func (p Place) lineEnd() string {
	if p.crlf {
		return "\r\n"
	}
	return "\n"
}

// SetTag gives the struct field at the place a tag, which comes without quotes.
// It leaves alone a declaration of several fields.
func (p Place) SetTag(tag string) *finding.Edit {
	quoted := strconv.Quote(tag)
	if strconv.CanBackquote(tag) {
		quoted = "`" + tag + "`"
	}
	field := Innermost[*ast.Field](p)
	switch {
	case field == nil || len(field.Names) > 1:
		return nil
	case field.Tag == nil:
		return p.edit(field.End(), field.End(), " "+quoted)
	}
	return p.Replace(field.Tag, quoted)
}

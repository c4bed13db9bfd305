package mutate

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// An occurrence is a string literal that holds the text of a condition.
type occurrence struct {
	at      srcedit.Place
	literal *ast.BasicLit
	value   string
	offset  int // of the condition in value
	// A query may be joined from constants, and two may be equal. The literal that is meant
	// agrees with the most text around the condition, and then is nearest to where it is used.
	agreement, distance int
}

// widen makes the mutant in which a SQL condition holds for every row. It keeps its parameters.
func (s sources) widen(m *Mutant, program *model.Program, check model.AccessCheck) {
	query, start, end := check.Query, check.Start, check.End
	m.Check = strings.ReplaceAll(query[start:end], words.Hole, "...")
	if check.Written == nil {
		return
	}
	constant := strings.TrimPrefix(path.Ext(check.Written.Name), ".")
	var found []occurrence
	for _, p := range []*summary.Package{check.WrittenIn, program.Package(strings.TrimSuffix(check.Written.Name, "."+constant)), check.Func.Package()} {
		if p == nil {
			continue
		}
		for _, file := range p.Files {
			found = append(found, s.occurrences(file.Name, query[:start], query[start:end], query[end:], check.WrittenIn.Position(check.Written.Pos), constant)...)
		}
	}
	if len(found) == 0 {
		return
	}
	best := slices.MinFunc(found, func(a, b occurrence) int { return cmp.Or(b.agreement-a.agreement, a.distance-b.distance) })
	before, after := best.value[:best.offset], best.value[best.offset+end-start:]
	m.edit = best.at.Replace(best.literal, strconv.Quote(before+"("+query[start:end]+" OR 1=1)"+after))
	m.Pos = best.at.Position(best.literal)
	if line := strings.LastIndexByte(before, '\n'); line >= 0 && best.literal.Value[0] == '`' {
		m.Pos.Line, m.Pos.Col = m.Pos.Line+strings.Count(before, "\n"), len(before)-line
	} else {
		m.Pos.Col += 1 + len(before)
	}
}

func (s sources) occurrences(file, before, condition, after string, use summary.Position, constant string) []occurrence {
	const far = 1 << 20
	at := s.at(summary.Position{File: file, Line: 1, Col: 1})
	if len(at.Path()) == 0 {
		return nil
	}
	var found []occurrence
	ast.PreorderStack(at.Path()[len(at.Path())-1], nil, func(node ast.Node, stack []ast.Node) bool {
		literal, ok := node.(*ast.BasicLit)
		if !ok || literal.Kind != token.STRING {
			return true
		}
		distance := far
		if pos := at.Position(literal); pos.File == use.File {
			distance = 1 + max(pos.Line-use.Line, 2*(use.Line-pos.Line))
		}
		if slices.ContainsFunc(stack, func(outer ast.Node) bool {
			spec, ok := outer.(*ast.ValueSpec)
			return ok && spec.Names[0].Name == constant
		}) {
			distance -= 2 * far
		}
		value, _ := strconv.Unquote(literal.Value)
		for offset := range len(value) {
			if strings.HasPrefix(value[offset:], condition) {
				if agreement, ok := agree(value[:offset], value[offset+len(condition):], before, after); ok {
					found = append(found, occurrence{at, literal, value, offset, agreement, distance})
				}
			}
		}
		return true
	})
	return found
}

// agree reports whether the text around a condition in a literal is that around it in the
// query, up to the literal's ends or the nearest formatting verbs, and how long that text is.
func agree(head, tail, before, after string) (length int, ok bool) {
	if verb := strings.LastIndexByte(head, '%'); verb >= 0 {
		head = head[min(verb+2, len(head)):]
	}
	tail, _, _ = strings.Cut(tail, "%")
	return len(head) + len(tail), strings.HasSuffix(before, head) && strings.HasPrefix(after, tail)
}

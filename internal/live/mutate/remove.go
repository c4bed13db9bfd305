package mutate

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/srcedit"
	"github.com/mcplint/mcplint/internal/summary"
)

// redundantMark starts a comment which says that another check does the job of a statement's. A reason follows it.
const redundantMark = "//mcplint:redundant "

// sources holds the files that have been parsed.
type sources struct{ files *srcedit.Files }

func (s sources) at(pos summary.Position) srcedit.Place { return s.files.At(pos) }

// remove returns the mutant that lacks a check.
func (s sources) remove(program *model.Program, check model.AccessCheck) *Mutant {
	m := &Mutant{Pos: check.Pos, Function: check.Func.Name, Check: "a condition on the viewer", Status: Listed}
	switch check.Form {
	case model.Branch:
		if operand := s.operandOf(check); operand != nil {
			s.force(m, s.at(m.Pos).Position(operand), operand, check.Admits)
		}
	case model.Predicate:
		if exit := srcedit.Innermost[*ast.ReturnStmt](s.at(m.Pos)); exit != nil && len(exit.Results) == 1 {
			s.force(m, s.at(m.Pos).Position(exit.Results[0]), exit.Results[0], check.Admits)
		}
	case model.Where:
		s.widen(m, program, check)
	case model.Keyed:
		dropKeyed(m, s.at(m.Pos), check.Key)
	case model.Built:
		dropBuilt(m, s.at(m.Pos))
	case model.Opaque:
		m.Check = "a query that is given the viewer"
	}
	m.Check = strings.Join(strings.Fields(m.Check), " ")
	m.source = s.at(m.Pos).Source()
	if reason := s.redundancy(m.Pos); reason != "" {
		m.Status, m.Detail, m.Reason = Redundant, reason, reason
	} else if m.edit == nil {
		m.Status, m.Detail = NotRemovable, "its text is not written out in the Go source"
	}
	return m
}

// redundancy returns the reason in a mark on the line of the statement at pos, or alone on the line above.
func (s sources) redundancy(pos summary.Position) string {
	at := s.at(pos)
	i := slices.IndexFunc(at.Path(), func(node ast.Node) bool {
		_, isStatement := node.(ast.Stmt)
		_, isSpec := node.(ast.Spec)
		return isStatement || isSpec
	})
	if i < 0 {
		return ""
	}
	lines, line := strings.Split(at.Source(), "\n"), at.Position(at.Path()[i]).Line
	if _, reason, ok := strings.Cut(lines[line-1], redundantMark); ok {
		return strings.TrimSpace(reason)
	}
	if reason, ok := strings.CutPrefix(strings.TrimSpace(lines[max(0, line-2)]), redundantMark); ok {
		return strings.TrimSpace(reason)
	}
	return ""
}

// operandOf returns the expression that a branch instruction tests, or nil.
//
// SSA gives a branch no position of its own. One that tests a computed value has that of
// the computation; one that tests a variable, that of some code before it.
func (s sources) operandOf(check model.AccessCheck) ast.Expr {
	fn := check.Func
	at := s.at(check.Pos)
	if len(at.Path()) == 0 {
		return nil
	}
	operands := branchOperands(at.Path()[len(at.Path())-1])
	if index := int(check.Instr.Args[0]) - len(fn.Params) - int(fn.FreeVars); index >= 0 {
		made := fn.Code[index]
		for _, node := range s.at(fn.Package().Position(made.Pos)).Path() {
			if _, isStatement := node.(ast.Stmt); isStatement || isVariable(made) {
				break
			}
			// Each place has its own syntax tree, but their positions agree.
			if i := slices.IndexFunc(operands, func(e ast.Expr) bool { return sameNode(e, node) }); i >= 0 {
				return operands[i]
			}
		}
	}
	variables := slices.DeleteFunc(operands, func(operand ast.Expr) bool {
		_, isName := operand.(*ast.Ident)
		return !isName || at.Position(operand).Compare(check.Pos) <= 0
	})
	if skip := variablesBefore(fn, check.Instr); skip < len(variables) {
		return variables[skip]
	}
	return nil
}

// variablesBefore counts the branches on variables that lie between a branch and the code whose position it has.
func variablesBefore(fn *summary.Func, branch *summary.Instr) int {
	count := 0
	for i := range fn.Code {
		in := &fn.Code[i]
		if in == branch {
			break
		}
		computed := i > 0 && in.Op == summary.OpIf && int(in.Args[0]) == len(fn.Params)+int(fn.FreeVars)+i-1 && !isVariable(fn.Code[i-1])
		if in.Op == summary.OpIf && in.Pos == branch.Pos && !computed {
			count++
		}
	}
	return count
}

func isVariable(made summary.Instr) bool {
	return made.Op == summary.OpPhi || made.Op == summary.OpExtract
}

func sameNode(a, b ast.Node) bool { return a.Pos() == b.Pos() && a.End() == b.End() }

// branchOperands returns the expressions of a file on which control branches, in the order of the source.
func branchOperands(file ast.Node) []ast.Expr {
	var operands []ast.Expr
	var add func(ast.Expr)
	add = func(e ast.Expr) {
		switch inner := ast.Unparen(e).(type) {
		case nil:
		case *ast.UnaryExpr:
			add(inner.X)
		case *ast.BinaryExpr:
			if !isLogical(inner) {
				operands = append(operands, inner)
			}
		default:
			operands = append(operands, inner)
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.IfStmt:
			add(node.Cond)
		case *ast.CaseClause:
			for _, e := range node.List {
				add(e)
			}
		case *ast.BinaryExpr:
			if isLogical(node) {
				add(node.X)
				add(node.Y)
			}
		}
		return true
	})
	slices.SortFunc(operands, func(a, b ast.Expr) int { return int(a.Pos() - b.Pos()) })
	return operands
}

func isLogical(e *ast.BinaryExpr) bool { return e.Op == token.LAND || e.Op == token.LOR }

// force makes the mutant in which an operand, which starts at pos, always has a value. If
// that settles a larger condition, all of that is the check, so its other operands are not tried again.
func (s sources) force(m *Mutant, pos summary.Position, operand ast.Expr, value bool) {
	at := s.at(pos)
	path := at.Path()
	i := slices.IndexFunc(path, func(node ast.Node) bool { return sameNode(node, operand) })
	for ; i >= 0; i++ {
		switch outer := path[i+1].(type) {
		case *ast.ParenExpr:
			continue
		case *ast.UnaryExpr:
			value = !value
			continue
		case *ast.BinaryExpr:
			if isLogical(outer) && value == (outer.Op == token.LOR) {
				continue
			}
		case *ast.CaseClause:
			if statement, ok := path[i+3].(*ast.SwitchStmt); ok && statement.Tag != nil {
				forceCase(m, at, statement, outer, value)
				return
			}
		}
		m.Pos, m.Check = at.Position(path[i]), at.Text(path[i])
		m.edit = at.Replace(path[i], forced(m.Check, value))
		// "err != nil" says little without the call that it follows.
		if statement, ok := path[i+1].(*ast.IfStmt); ok && statement.Init != nil {
			m.Check = at.Text(statement.Init) + "; " + m.Check
		} else if ok && strings.HasSuffix(m.Check, "!= nil") {
			m.Check = precedingAssignment(at, path[i+2], statement) + m.Check
		}
		return
	}
}

// forced still evaluates the condition, so that no variable or import falls out of use.
func forced(condition string, value bool) string {
	if value {
		return "((" + condition + ") || true)"
	}
	return "((" + condition + ") && false)"
}

func precedingAssignment(at srcedit.Place, parent ast.Node, statement ast.Stmt) string {
	if block, ok := parent.(*ast.BlockStmt); ok {
		if i := slices.Index(block.List, statement); i > 0 {
			if assignment, ok := block.List[i-1].(*ast.AssignStmt); ok {
				return at.Text(assignment) + "; "
			}
		}
	}
	return ""
}

// forceCase spells a switch on a value as one on conditions, so that a case can be forced.
func forceCase(m *Mutant, at srcedit.Place, statement *ast.SwitchStmt, chosen *ast.CaseClause, value bool) {
	var out strings.Builder
	out.WriteString("switch ")
	if statement.Init != nil {
		out.WriteString(at.Text(statement.Init) + "; ")
	}
	out.WriteString("{\n")
	for _, item := range statement.Body.List {
		clause := item.(*ast.CaseClause)
		var values, tests []string
		for _, e := range clause.List {
			values, tests = append(values, at.Text(e)), append(tests, "("+at.Text(statement.Tag)+") == ("+at.Text(e)+")")
		}
		switch test := strings.Join(tests, " || "); {
		case clause == chosen:
			m.Pos, m.Check = at.Position(clause), "switch "+at.Text(statement.Tag)+": case "+strings.Join(values, ", ")
			out.WriteString("case " + forced(test, value) + ":\n")
		case test == "":
			out.WriteString("default:\n")
		default:
			out.WriteString("case " + test + ":\n")
		}
		for _, body := range clause.Body {
			out.WriteString(at.Text(body) + "\n")
		}
	}
	m.edit = at.Replace(statement, out.String()+"}")
}

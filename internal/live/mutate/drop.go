package mutate

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/rule/srcedit"
)

// dropKeyed makes the mutant in which a query builder is not given one field or entry.
func dropKeyed(m *Mutant, at srcedit.Place, key string) {
	m.Check = "the condition on " + key
	switch node := nearestWithKey(at, key).(type) {
	case *ast.KeyValueExpr:
		dropItem(m, at.MoveTo(node), node, node.Value)
	case *ast.CompositeLit:
		_, value := pairIn(node)
		dropItem(m, at.MoveTo(node), node, value)
	case *ast.AssignStmt:
		m.Pos, m.Check, m.edit = at.Position(node), at.Text(node), at.Replace(node.Lhs[0], "_")
	case *ast.CallExpr:
		m.Pos, m.edit = at.Position(node.Args[0]), at.Replace(node.Args[0], strconv.Quote("("+key+" = ? OR 1=1)"))
	}
}

// nearestWithKey returns what sets a key in the statement at a place, or else after it or else before it, in the function around that:
// an entry of a literal, a pair, an assignment, or the column as a call's first argument. It returns nil if there is none.
func nearestWithKey(at srcedit.Place, key string) (nearest ast.Node) {
	statement, function := standingStatement(at.Path()), srcedit.Innermost[*ast.FuncDecl](at)
	if statement == nil || function == nil {
		return nil
	}
	isKey := func(e ast.Expr) bool { return strings.Trim(at.Text(e), "\"`") == key }
	for node := range ast.Preorder(function) {
		if !setsKey(node, isKey) {
			continue
		} else if nearest = node; node.Pos() >= statement.Pos() {
			break
		}
	}
	return nearest
}

func setsKey(node ast.Node, isKey func(ast.Expr) bool) bool {
	switch node := node.(type) {
	case *ast.KeyValueExpr:
		return isKey(node.Key)
	case *ast.CompositeLit:
		key, _ := pairIn(node)
		return key != nil && isKey(key)
	case *ast.CallExpr:
		return len(node.Args) == 2 && isKey(node.Args[0])
	case *ast.AssignStmt:
		field, isField := node.Lhs[0].(*ast.SelectorExpr)
		entry, isEntry := node.Lhs[0].(*ast.IndexExpr)
		return isField && isKey(field.Sel) || isEntry && isKey(entry.Index)
	}
	return false
}

// pairIn returns the two parts of a literal such as an element of bson.D, with or without the names of its fields. Both are nil for any other.
func pairIn(literal *ast.CompositeLit) (key, value ast.Expr) {
	if _, isList := literal.Type.(*ast.ArrayType); isList || len(literal.Elts) != 2 {
		return nil, nil
	}
	if _, isNamed := literal.Elts[0].(*ast.KeyValueExpr); !isNamed {
		return literal.Elts[0], literal.Elts[1]
	}
	fields := map[string]ast.Expr{}
	for _, element := range literal.Elts {
		if field, ok := element.(*ast.KeyValueExpr); ok {
			fields[types.ExprString(field.Key)] = field.Value
		}
	}
	if fields["Key"] == nil || fields["Value"] == nil {
		return nil, nil
	}
	return fields["Key"], fields["Value"]
}

// dropBuilt makes the mutant in which a predicate is left out of the arguments or the list that it is among.
func dropBuilt(m *Mutant, at srcedit.Place) {
	call := srcedit.Innermost[*ast.CallExpr](at)
	if call == nil {
		return
	}
	switch path := at.Path(); path[slices.Index(path, ast.Node(call))+1].(type) {
	case *ast.CallExpr, *ast.CompositeLit:
		dropItem(m, at, call, call)
	}
}

// dropItem takes an item out of its list. The value is still evaluated, so that no variable or import falls out of use.
func dropItem(m *Mutant, at srcedit.Place, item ast.Node, value ast.Expr) {
	m.Pos, m.Check = at.Position(item), at.Text(item)
	statement := standingStatement(at.Path())
	if statement == nil {
		return
	}
	text := at.Text(statement)
	before, after := text[:item.Pos()-statement.Pos()], text[item.End()-statement.Pos():]
	m.edit = at.Replace(statement, "_ = "+at.Text(value)+"; "+before+strings.TrimPrefix(strings.TrimLeft(after, " "), ","))
}

// standingStatement returns the innermost statement before which another can be put, or nil.
func standingStatement(path []ast.Node) ast.Stmt {
	for i, node := range path[:max(0, len(path)-1)] {
		statement, isStatement := node.(ast.Stmt)
		_, isCase := node.(*ast.CaseClause)
		switch path[i+1].(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			if isStatement && !isCase {
				return statement
			}
		}
	}
	return nil
}

package protocol

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// handshake is also a method of other protocols, so by itself it says nothing.
const handshake = "initialize"

var (
	methods = []string{handshake, "tools/list", "tools/call", "resources/list", "resources/read", "prompts/list", "prompts/get"}
	// Much other code has fields with the names of answerKeys, so those count only as a map's keys.
	answerFields = []string{"inputschema", "iserror", "result"}
	answerKeys   = []string{"tools", "content", "contents", "resources", "prompts"}

	greetingText = regexp.MustCompile(`"serverInfo"\s*:\s*[{%]`)
	answerText   = regexp.MustCompile(`"(inputSchema|isError|tools|content)"\s*:`)
	// router matches the functions that compare a method, or bind a handler to it.
	router = regexp.MustCompile(`(?i)^(on|add|route|method|equal|equalfold|contains|hasprefix)$|handle|register`)
)

// ByHand returns where code with these signs picks its answer to a request, if it does serve MCP by hand.
// Clients and proxies name the same methods, so that takes an answer too.
func ByHand(signs []Sign) (Sign, bool) {
	dispatched := Of(signs, Dispatches)
	named := slices.Concat(dispatched, Of(signs, NamesMethod))
	own := slices.IndexFunc(named, func(s Sign) bool { return s.Text != handshake })
	if own < 0 {
		return spellsAnswers(signs) // its methods are found by reflection, or piece by piece
	}
	several := slices.ContainsFunc(dispatched, func(s Sign) bool { return s.Text != dispatched[0].Text })
	return named[own], ShakesHands(signs) || several && len(Of(signs, Answers, Greets)) > 0
}

// spellsAnswers returns where code writes out the keys of the answer to initialize, if it does so for a list of tools too.
func spellsAnswers(signs []Sign) (Sign, bool) {
	greeting := slices.IndexFunc(signs, func(s Sign) bool { return s.Kind == Greets && s.Text != "" })
	if greeting < 0 {
		return Sign{}, false
	}
	return signs[greeting], slices.ContainsFunc(Of(signs, Answers), func(s Sign) bool { return s.Text == "inputSchema" })
}

// ShakesHands reports whether code answers initialize, which an SDK does for its users.
func ShakesHands(signs []Sign) bool {
	return len(Of(signs, Greets)) > 0 && slices.ContainsFunc(signs, func(s Sign) bool { return s.Text == handshake })
}

func (r *reader) readMessages(node ast.Node) {
	switch node := node.(type) {
	case *ast.BasicLit:
		r.readText(node)
	case *ast.CaseClause:
		r.readDispatch(node.List...)
	case *ast.BinaryExpr:
		if text := r.text(node); slices.Contains(methods, text) {
			r.note(NamesMethod, text, node)
		}
		if node.Op == token.EQL || node.Op == token.NEQ {
			r.readDispatch(node.X, node.Y)
		}
	case *ast.IndexExpr:
		r.readDispatch(node.Index)
	case *ast.KeyValueExpr:
		r.readDispatch(node.Key)
		r.readField(node.Key, node.Value)
	case *ast.AssignStmt:
		switch target := node.Lhs[0].(type) {
		case *ast.SelectorExpr:
			r.readField(target.Sel, node.Rhs[0])
		case *ast.IndexExpr:
			r.readField(target.Index, node.Rhs[0])
		}
	case *ast.CallExpr:
		if router.MatchString(lastName(node.Fun)) {
			r.readDispatch(node.Args...)
		}
	}
}

func (r *reader) readText(literal *ast.BasicLit) {
	switch text := r.text(literal); {
	case slices.Contains(methods, text):
		r.note(NamesMethod, text, literal)
	case !strings.Contains(text, `"`):
	case greetingText.MatchString(text):
		r.note(Greets, "", literal)
	case answerText.MatchString(text):
		r.note(Answers, "", literal)
	}
}

func (r *reader) readDispatch(operands ...ast.Expr) {
	for _, operand := range operands {
		if text := r.text(operand); slices.Contains(methods, text) {
			r.note(Dispatches, text, operand)
		}
	}
}

func (r *reader) readField(key, value ast.Expr) {
	name := identifier(key)
	if name == "" {
		name = r.text(key)
	}
	if address, ok := value.(*ast.UnaryExpr); ok {
		value = address.X
	}
	_, fresh := value.(*ast.CompositeLit) // a client only copies what it was told
	switch name = strings.ToLower(name); {
	case name == "serverinfo" && fresh:
		r.note(Greets, r.text(key), key)
	case slices.Contains(answerFields, name), slices.Contains(answerKeys, r.text(key)):
		r.note(Answers, r.text(key), key)
	}
}

// text returns the string that an expression is, or "".
func (r *reader) text(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(expr.Value) // a number is no text
		return text
	case *ast.Ident, *ast.SelectorExpr:
		return r.constant(expr)
	case *ast.BinaryExpr:
		if _, isChain := expr.X.(*ast.BinaryExpr); expr.Op == token.ADD && !isChain && r.text(expr.X) != "" && r.text(expr.Y) != "" {
			return r.text(expr.X) + r.text(expr.Y)
		}
	case *ast.CallExpr:
		if identifier(expr.Fun) == "string" && len(expr.Args) == 1 {
			return r.text(expr.Args[0])
		}
	}
	return ""
}

// lastName returns the name in "name" or "x.name".
func lastName(expr ast.Expr) string {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return identifier(expr)
}

// Untyped returns the signs in files that were not type-checked. It knows constants by their names alone.
func Untyped(fset *token.FileSet, files []*ast.File) []Sign {
	constants := map[string]string{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || len(spec.Names) != len(spec.Values) {
				continue
			}
			for i, value := range spec.Values {
				if literal, ok := value.(*ast.BasicLit); ok {
					constants[spec.Names[i].Name], _ = strconv.Unquote(literal.Value) // a number is no text
				}
			}
		}
	}
	var signs []Sign
	for _, file := range files {
		signs = append(signs, Signs(fset, file, func(name ast.Expr) string { return constants[lastName(name)] })...)
	}
	return signs
}

package routeoracle

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"regexp"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"
)

var (
	// harmlessImport matches the libraries that connect to nothing by themselves.
	harmlessImport = regexp.MustCompile(`^([^.]*$|example\.com/cases/|github\.com/(modelcontextprotocol|mark3labs|go-chi|gin-gonic|labstack|gofiber|gorilla|julienschmidt|golang-jwt|knadh|caarlos0|go-playground)/)`)
	// reachesOut matches what may connect to another server, run a program, change a file or listen where it is not confined.
	reachesOut = regexp.MustCompile(`http\.(Get|Head\b|Post|NewRequest|DefaultClient|DefaultTransport|Client|Transport)|net\.(Dial|Lookup)|` +
		`"(os/exec|database/sql|net/http/httputil|net/smtp)"|os\.(Remove|Write|Create|Rename|OpenFile)|\.(Run|Start|Listen)(TLS|Unix|AutoTLS|Server|TCP)\(`)
)

// confine returns the source of a case with each address that it listens on moved to loopback,
// and its callers taken for remote ones. It returns nil if the case is not fit to be run.
func confine(source []byte) []byte {
	fset := token.NewFileSet()
	file := must(parser.ParseFile(fset, "", source, 0))
	for _, spec := range file.Imports {
		if !harmlessImport.MatchString(must(strconv.Unquote(spec.Path.Value))) {
			return nil
		}
	}
	moved, servers := 0, 0
	move := func(address *ast.Expr) {
		*address = &ast.CallExpr{Fun: ast.NewIdent("loopback.For"), Args: []ast.Expr{*address}}
		moved++
	}
	isMain := false
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Name.Name == "main" && node.Recv == nil {
				node.Name.Name, isMain = "caseMain", true
			}
		case *ast.KeyValueExpr:
			if key, ok := node.Key.(*ast.Ident); ok && key.Name == "Addr" {
				move(&node.Value)
				servers--
			}
		case *ast.CallExpr:
			if address := addressIn(node); address != nil {
				move(address)
			} else if name := calledName(node); name == "ListenAndServe" || name == "ListenAndServeTLS" {
				servers++
			}
		}
	}
	astutil.Apply(file, nil, func(c *astutil.Cursor) bool {
		if field, ok := c.Node().(*ast.SelectorExpr); ok && field.Sel.Name == "RemoteAddr" && c.Name() != "Lhs" {
			c.Replace(&ast.CallExpr{Fun: ast.NewIdent("loopback.Peer"), Args: []ast.Expr{field}})
			moved++
		}
		return true
	})
	if servers > 0 || reachesOut.Match(source) {
		return nil // an http.Server with no address has the default one
	}
	if moved > 0 || isMain {
		astutil.AddImport(fset, file, "example.com/cases/loopback")
	}
	var confined bytes.Buffer
	if err := format.Node(&confined, fset, file); err != nil {
		panic(err)
	}
	if isMain {
		confined.WriteString("\nfunc main() { loopback.Run(caseMain) }\n")
	}
	return confined.Bytes()
}

func calledName(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return ""
}

// addressIn returns the argument of a call that says where to listen, or nil.
func addressIn(call *ast.CallExpr) *ast.Expr {
	name := calledName(call)
	if name == "Run" && len(call.Args) == 0 {
		call.Args = []ast.Expr{&ast.BasicLit{Kind: token.STRING, Value: `":8080"`}} // gin's default
	}
	switch {
	case len(call.Args) == 0:
	case name == "Listen":
		return &call.Args[len(call.Args)-1]
	case name == "ListenAndServe", name == "ListenAndServeTLS" && len(call.Args) > 2, (name == "Start" || name == "Run") && len(call.Args) == 1:
		return &call.Args[0]
	}
	return nil
}

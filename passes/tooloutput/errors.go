package tooloutput

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/srcedit"
	"github.com/mcplint/mcplint/internal/surface"
)

func (c *checker) checkProtocolErrors() {
	converts := map[*surface.Server]bool{}
	for _, server := range c.Model.Servers {
		converts[server] = slices.ContainsFunc(c.Model.Passages(server), surface.Passage.MayConvertErrors)
	}
	for _, tool := range c.Model.Tools {
		servers := tool.Servers()
		if !tool.Registered() || len(servers) > 0 && !slices.ContainsFunc(servers, func(s *surface.Server) bool { return !converts[s] }) {
			continue
		}
		for _, failure := range tool.ProtocolErrors() {
			cause := (&causes{model: c.Model, run: tool.Run, frame: failure.Frame, seen: map[*flow.Value]bool{}}).ofReturn(failure)
			if cause == "" {
				continue
			}
			c.tally.Add(protocolError, tool, failure.Pos(), failure.Frame.Func.Name, func(who string) finding.Finding {
				return finding.Finding{
					Message: fmt.Sprintf("%s returns a Go error %s; the SDK sends that as a protocol error, which the model never sees", who, cause),
					Help:    "return a result with IsError set and a nil error, here or in a middleware for all tools",
					Path:    rule.Path(failure.Site, "return"),
					Fix:     resultFix(tool, failure),
				}
			})
		}
	}
}

// resultFix turns "return nil, err" into a return of an error result with the same text.
func resultFix(tool *surface.Tool, failure surface.ProtocolError) *finding.Fix {
	at := srcedit.At(failure.Pos())
	var stmt *ast.ReturnStmt
	for _, node := range at.Path() {
		if r, ok := node.(*ast.ReturnStmt); ok && at.Position(r) == failure.Pos() {
			stmt = r
		}
	}
	// Another function than the SDK's may be what calls a helper, and rely on its error.
	if stmt == nil || !failure.Fails || len(stmt.Results) != 2 || at.Text(stmt.Results[0]) != "nil" || !failure.Outermost() {
		return nil
	}
	path, result := tool.SDK.ErrorResult()
	qualifier, imported := at.Qualifier(path, "mcp")
	err := at.Text(stmt.Results[1])
	switch stmt.Results[1].(type) {
	case *ast.Ident, *ast.CallExpr, *ast.SelectorExpr:
	default:
		return nil
	}
	if !imported {
		return nil
	}
	return srcedit.Fix(failure.Pos(), "Return an error result", at.Replace(stmt, "return "+fmt.Sprintf(result, qualifier, err+".Error()")+", nil"))
}

func (c *checker) checkBareErrors() {
	for _, tool := range c.Model.Tools {
		site := tool.BareError()
		if site == nil {
			continue
		}
		for _, server := range tool.Servers() {
			c.tally.Add(bareErrors, tool, server.Pos, server.Name.Value, func(who string) finding.Finding {
				return finding.Finding{
					Message: fmt.Sprintf("on this server, %s reports errors as bare strings; a client cannot tell one kind of failure from another", who),
					Help:    "map errors in one place to a result with a code and a message as structured content",
					Notes:   []finding.Note{{Pos: site.Pos(), Message: "one such error"}},
				}
			})
		}
	}
}

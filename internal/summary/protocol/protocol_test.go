package protocol

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"
)

func TestServersAreToldFromClients(t *testing.T) {
	for _, c := range []struct {
		imports, body string
		serves        bool
	}{
		{`"example.com/mcp-golang"`, `mcp_golang.NewServer(t)`, true},
		{`"example.com/gomcp/server"`, `server.New()`, true},
		{`m "example.com/gin-mcp"`, `s := m.New(r); s.Mount("/mcp")`, true},
		{`"example.com/mcp/v2"`, `_ = &mcp.Server{}`, true},
		{`"example.com/mcp"`, `c := mcp.New(); c.CallTool(); http.ListenAndServe("", nil)`, false},
		{`"example.com/mcp/stdio"`, `stdio.NewStdioServerTransportWithIO(in, out)`, false},
		{`"example.com/numcpus"`, `numcpus.NewServer()`, false},

		{"", `switch m { case "tools/list": send(Tool{InputSchema: s}); case "tools/call": }`, true},
		{"", `rpc.Handle("initialize", a); rpc.Handle("resources/read", b); send(Reply{Result: r})`, true},
		{"", "table := []entry{{`initialize`, f}, {`tools/call`, g}}; send(`{\"serverInfo\": {}}`)", true},
		{"", `send(M{"serverInfo": M{"name": n}}); send(M{"name": n, "inputSchema": s})`, true},
		{"", `rpc.Handle("initialize", a); rpc.Handle("tools/"+"list", b); send(Reply{Result: r})`, true},
		{"", `switch m { case "initialize": send(Reply{ServerInfo: Info{}}); case "textDocument/hover": }`, false},
		{"", `switch os.Args[1] { case "tools/list", "tools/call": ask(Chat{Tools: t, Content: c}) }`, false},
		{"", `r := call("initialize"); call("tools/list"); keep(Session{ServerInfo: r.ServerInfo, InputSchema: s})`, false},
	} {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "a.go", "package a; import ("+c.imports+"); func f() { "+c.body+" }", 0)
		if err != nil {
			t.Fatal(err)
		}
		signs := Untyped(fset, []*ast.File{file})
		_, byHand := ByHand(signs)
		if serves := byHand || len(Of(signs, MakesServer)) > 0; serves != c.serves {
			t.Errorf("%s: serves is %v, want %v", c.body, serves, c.serves)
		}
	}
}

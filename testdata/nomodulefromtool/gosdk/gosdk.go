package gosdk

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/mcplint/mcplint/capability"
)

func define(name string) capability.Capability[string, string, []byte] {
	return capability.Implement(capability.DefineContract[string, []byte](name, capability.Spec{}),
		func(_ context.Context, _, file string) ([]byte, error) { return os.ReadFile(file) })
}

var read, peek = define("read"), define("peek")

type input struct{ File string }

func Register(s *mcp.Server, router *http.ServeMux) {
	mcp.AddTool(s, &mcp.Tool{Name: "one"}, func(ctx context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		out, err := read.Run(ctx, capability.Caller[string]{}, in.File)
		return nil, out, err
	})
	mcp.AddTool(s, &mcp.Tool{Name: "two"}, func(ctx context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) { // want `second-capability: .*"two"`
		read.Run(ctx, capability.Caller[string]{}, in.File)
		out, err := peek.Run(ctx, capability.Caller[string]{}, in.File)
		return nil, out, err
	})
	mcp.AddTool(s, &mcp.Tool{Name: "replay"}, func(context.Context, *mcp.CallToolRequest, input) (*mcp.CallToolResult, any, error) { // want `calls-adapter: .*"replay" calls an HTTP handler`
		router.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/notes", nil))
		return nil, nil, nil
	})
	s.AddPrompt(&mcp.Prompt{Name: "brief"}, func(context.Context, *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) { // want `does-io: the handler of prompt "brief" reaches the file system`
		_, err := os.ReadFile("brief.md")
		return nil, err
	})
}

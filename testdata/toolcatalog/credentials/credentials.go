// The credentials here are made up, and are written in parts so that scanners pass over them.
package credentials

import (
	"fmt"
	"os"

	mark "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const token = "ghp" + "_q7Lm2VxT9cRb4NwK8sYd3HfJ6aZu1PeG5oXi"

type Connect struct {
	URL string `json:"url" jsonschema:"Such as postgres://app:r7Kq2mZx@db.internal/app"` // want `credential: tool "connect" \(and 1 more\) has a password in a URL in the description of "url"`
	DSN string `json:"dsn" jsonschema:"Such as postgres://user:password@host/db"`
}

func Official() {
	s := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1.0.0"}, &mcp.ServerOptions{
		Instructions: "Sign in with " + token, // want `credential: the server has a GitHub token in its instructions, which every client and model receives$`
	})
	mcp.AddTool[Connect, any](s, &mcp.Tool{Name: "connect", Description: "Connects."}, nil)
	mcp.AddTool[Connect, any](s, &mcp.Tool{Name: "probe", Description: "Probes.", Title: token}, nil) // want `credential: tool "probe" has a GitHub token in its title`
	s.AddResource(&mcp.Resource{Name: "feed", Description: "Use " + token}, nil)                      // want `credential: resource "feed"`
}

func Mark(t func(key, fallback string) string) {
	s := server.NewMCPServer("notes", "1.0.0", server.WithInstructions("Send Authorization: Bearer YOUR_TOKEN."))
	s.AddTool(mark.NewTool("login",
		mark.WithDescription(t("LOGIN", "Signs in with "+token)),                     // want `credential: tool "login" has a GitHub token in its description`
		mark.WithString("api_key", mark.DefaultString("9f3b7c1e5a2d4f608b7e")),       // want `credential: .* a credential in the default of "api_key"`
		mark.WithString("password", mark.DefaultString(os.Getenv("NOTES_PASSWORD"))), // want `credential: .* the value of NOTES_PASSWORD in the default`
		mark.WithString("token", mark.DefaultString("<your token>")),
		mark.WithString("commit", mark.DefaultString("9f3b7c1e5a2d4f608b7e")),
		mark.WithString("file", mark.DefaultString(os.Getenv("NOTES_TOKEN_FILE"))),
	), nil)
	s.AddTool(mark.NewTool("call",
		mark.WithDescription(fmt.Sprintf("Calls %s with the key %s.", os.Getenv("NOTES_URL"), os.Getenv("NOTES_API_KEY"))), // want `credential: .* the value of NOTES_API_KEY`
	), nil)
}

package names

import (
	"strings"

	mark "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	sixteen = "abcdefghijklmnop"
	longest = sixteen + sixteen + sixteen + sixteen + sixteen + sixteen + sixteen + sixteen
)

func add(s *mcp.Server, name string) {
	s.AddTool(&mcp.Tool{Name: name, Description: "Does a thing."}, nil)
}

func Official(s *mcp.Server, description string) {
	add(s, "notes.list-all_2")
	add(s, longest)
	add(s, longest+"x")  // want `invalid-name: .* more than 128 characters`
	add(s, "list notes") // want `invalid-name: tool "list notes" has ' ' in its name`
	add(s, "notes/über") // want `invalid-name: .* has '/'`
	add(s, "Slack")      // want `reserved-name: tool "Slack"`
	add(s, "slack_post")
	add(s, strings.ReplaceAll("find notes", " ", "_"))

	s.AddTool(&mcp.Tool{Name: "silent"}, nil)                  // want `no-description: tool "silent"`
	s.AddTool(&mcp.Tool{Name: "blank", Description: " "}, nil) // want `no-description`
	s.AddTool(&mcp.Tool{Name: "given", Description: description}, nil)
}

func Mark(s *server.MCPServer, t func(key, fallback string) string, option mark.ToolOption) {
	s.AddTool(mark.NewTool("quiet"), nil) // want `no-description: tool "quiet"`
	s.AddTool(mark.NewTool("translated", mark.WithDescription(t("KEY", "Does a thing."))), nil)
	s.AddTool(mark.NewTool("perhaps", option), nil)
	s.AddTool(mark.NewTool("jira", mark.WithDescription("Does a thing.")), nil) // want `reserved-name`
}

package library

import "github.com/modelcontextprotocol/go-sdk/mcp"

func Register(s *mcp.Server, handle mcp.ToolHandler) {
	s.AddTool(&mcp.Tool{Name: "put"}, handle) // want `unapproved-tool: tool "put"`
	//mcplint:ignore ownerapproval the owner said yes
	s.AddTool(&mcp.Tool{Name: "drop"}, handle) // want `unapproved-tool: tool "drop"`
}

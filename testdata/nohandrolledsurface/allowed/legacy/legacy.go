package legacy

import "github.com/modelcontextprotocol/go-sdk/mcp"

func Register(server *mcp.Server) { server.AddTool(&mcp.Tool{Name: "old"}, nil) }

func Add(server *mcp.Server, name string) { server.AddTool(&mcp.Tool{Name: name}, nil) }

func Loose() *mcp.Tool { return &mcp.Tool{Name: "loose"} }

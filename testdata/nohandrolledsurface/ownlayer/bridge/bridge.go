package bridge

import (
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/cases/nohandrolledsurface/ownlayer/kit"
)

type Options struct{}

func Expose(p kit.Promise, opts Options, handler func()) server.ServerTool {
	return server.ServerTool{Tool: mcp.NewTool(p.Name)}
}

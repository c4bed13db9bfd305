package main

import (
	"context"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/cases/nohandrolledsurface/gosdk/kit"
	"example.com/cases/nohandrolledsurface/gosdk/tools"
)

type definition = sdk.Tool

var forgotten = definition{Name: "forgotten"} // want `tool: tool "forgotten" is built straight on the SDK`

func unused() *sdk.Tool { return &sdk.Tool{Name: "unused"} } // want `tool: tool "unused"`

func main() {
	server, other := sdk.NewServer(&sdk.Implementation{Name: "a"}, nil), sdk.NewServer(&sdk.Implementation{Name: "b"}, nil)
	twice := &definition{Name: "twice"} // want `tool: tool "twice"`
	sdk.AddTool(server, twice, kit.Handle)
	sdk.AddTool(other, twice, kit.Handle)
	kit.Add(server, "wrapped") // want `tool: tool "wrapped"`
	kit.Add(server, os.Args[1])
	tools.Register(server)
	tools.Register(other)
	server.AddResource(&sdk.Resource{Name: "readme", URI: "file:///readme"}, nil)                    // want `resource: resource "readme"`
	server.AddResourceTemplate(&sdk.ResourceTemplate{Name: "page", URITemplate: "page://{id}"}, nil) // want `resource: resource "page"`
	server.AddPrompt(&sdk.Prompt{Name: "greet"}, nil)
	_ = server.Run(context.Background(), &sdk.StdioTransport{})
}

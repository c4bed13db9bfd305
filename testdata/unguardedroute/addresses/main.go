// What an endpoint with no guard is reported as depends on its default address.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"

	"github.com/mark3labs/mcp-go/server"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type starter interface{ Start(string) error }

func main() {
	host, port := flag.String("host", "0.0.0.0", ""), flag.Int("port", 8080, "")
	local := flag.String("local", "localhost:9000", "")
	flag.Parse()

	var s starter = server.NewStreamableHTTPServer(newTools(), server.WithEndpointPath("/tools"))
	go s.Start(fmt.Sprintf("%s:%d", *host, *port)) // want `every-interface: MCP endpoint /tools .*\(0.0.0.0:8080\)`

	go http.ListenAndServe(*local, goHandler()) // want `no-guard: MCP endpoint / `

	listener, err := net.Listen("tcp", net.JoinHostPort("", "9001"))
	if err != nil {
		log.Fatal(err)
	}
	http.Handle("POST /mcp", goHandler()) // want `every-interface: MCP endpoint POST /mcp`
	http.Serve(listener, nil)
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

func newTools() *server.MCPServer { return server.NewMCPServer("notes", "1.0.0") }

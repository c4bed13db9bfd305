// Clients of the shapes that generators write from an OpenAPI document.
package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"

	"github.com/go-openapi/runtime"
	httptransport "github.com/go-openapi/runtime/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	ht "github.com/ogen-go/ogen/http"
	"github.com/ogen-go/ogen/uri"
)

func add(s *server.MCPServer, name string, work func(context.Context, string) error) {
	s.AddTool(mcp.NewTool(name), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("done"), work(ctx, request.GetString("arg", ""))
	})
}

// As go-swagger.
var transport runtime.ClientTransport

func submits(method, path string) func(context.Context, string) error {
	return func(ctx context.Context, _ string) error {
		_, err := transport.Submit(&runtime.ClientOperation{Method: method, PathPattern: path, Context: ctx})
		return err
	}
}

// As ogen.
type client struct {
	server *url.URL
	http   ht.Client
}

func (c *client) do(ctx context.Context, method, path string) error {
	u := uri.Clone(c.server)
	uri.AddPathParts(u, path)
	request, err := ht.NewRequest(ctx, method, u)
	if err != nil {
		return err
	}
	_, err = c.http.Do(request)
	return err
}

func (c *client) Pet(ctx context.Context, id string) error      { return c.do(ctx, "GET", "/pets/"+id) }
func (c *client) Adopt(ctx context.Context, id string) error    { return c.do(ctx, "DELETE", "/pets/"+id) }
func (c *client) MatchPets(ctx context.Context, _ string) error { return c.sendMatchPets(ctx) }
func (c *client) sendMatchPets(ctx context.Context) error       { return c.do(ctx, "POST", "/matches") }
func (c *client) AddPet(ctx context.Context, _ string) error    { return c.sendAddPet(ctx) }
func (c *client) sendAddPet(ctx context.Context) error          { return c.do(ctx, "POST", "/pets") }

// As oapi-codegen.
func address(path string) string {
	base, _ := url.Parse(os.Getenv("API"))
	if path[0] == '/' {
		path = "." + path
	}
	u, _ := base.Parse(path)
	return u.String()
}

func NewPostPetsRequest(string) (*http.Request, error) {
	return http.NewRequest("POST", address("/pets"), nil)
}

func NewPostShopsSearchRequest(id string) (*http.Request, error) {
	return http.NewRequest("POST", address(fmt.Sprintf("/shops/%s/search", id)), nil)
}

func sends(build func(string) (*http.Request, error)) func(context.Context, string) error {
	return func(ctx context.Context, arg string) error {
		request, err := build(arg)
		if err != nil {
			return err
		}
		_, err = http.DefaultClient.Do(request.WithContext(ctx))
		return err
	}
}

func main() {
	s := server.NewMCPServer("openapi", "1")
	transport = httptransport.New("pets.example", "/", nil)
	add(s, "a1", submits("GET", "/pets"))         // want `: read$`
	add(s, "a2", submits("DELETE", "/pets/{id}")) // want `: delete$`
	add(s, "a3", submits("POST", "/pets/search")) // want `: read$`

	u, _ := url.Parse(os.Getenv("API"))
	c := &client{u, http.DefaultClient}
	add(s, "b1", c.Pet)       // want `: read$`
	add(s, "b2", c.Adopt)     // want `: delete$`
	add(s, "b3", c.MatchPets) // want `: unknown$`
	add(s, "b4", c.AddPet)    // want `: write$`

	add(s, "c1", sends(NewPostPetsRequest))        // want `: write$`
	add(s, "c2", sends(NewPostShopsSearchRequest)) // want `: read$`
	_ = server.ServeStdio(s)
}

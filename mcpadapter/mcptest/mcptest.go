// Package mcptest calls tools as a fake viewer with a chosen grant and approval.
// The calls go through the real adapter, over HTTP on loopback, from the official
// client, so a test sees what an agent would.
package mcptest

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
	"github.com/mcplint/mcplint/mcpadapter"
)

// Options says who calls. As in production, a missing Grant or Approval refuses.
type Options[V any] struct {
	Viewer   V
	Grant    capability.Grant
	Approval capability.Approval
	MapError func(error) *mcpadapter.ToolError
}

// A Client is connected to a server of its own until the test ends.
type Client struct {
	Session *mcp.ClientSession
	t       testing.TB
}

// Connect serves the tools and connects to them. Unmapped errors and panics go
// to the test's log.
func Connect[V any](t testing.TB, opts Options[V], tools ...mcpadapter.Tool[V]) *Client {
	t.Helper()
	const issuer, resource = "https://issuer.test", "https://server.test/mcp"
	secret := rand.Text()
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[V]{
		Name: "mcptest", Version: "0", Resource: resource, Issuer: issuer,
		Verify: func(_ context.Context, token string) (mcpadapter.Claims, error) {
			if token != secret {
				return mcpadapter.Claims{}, errors.New("not this test's token")
			}
			return mcpadapter.Claims{Issuer: issuer, Subject: "viewer", Audience: []string{resource}, Expiry: time.Now().Add(time.Hour)}, nil
		},
		Caller: func(context.Context, mcpadapter.Claims) (capability.Caller[V], error) {
			return capability.Caller[V]{Viewer: opts.Viewer, Grant: opts.Grant, Approval: opts.Approval}, nil
		},
		MapError: opts.MapError,
		Logger:   slog.New(slog.NewTextHandler(t.Output(), nil)),
	}, tools...)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)

	client := mcp.NewClient(&mcp.Implementation{Name: "mcptest", Version: "0"}, nil)
	session, err := client.Connect(t.Context(), &mcp.StreamableClientTransport{
		Endpoint: server.URL + "/mcp",
		HTTPClient: &http.Client{Transport: &oauth2.Transport{
			Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: secret}),
			Base:   server.Client().Transport,
		}},
	}, nil)
	if err != nil {
		t.Fatalf("mcptest: connecting: %v", err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return &Client{session, t}
}

// Call calls a tool with anything that marshals to its arguments. The error is
// nil or the *mcpadapter.ToolError that the agent would get. Any other failure,
// such as an unknown tool, ends the test.
func Call[View any](c *Client, tool string, arguments any) (View, error) {
	c.t.Helper()
	result, err := c.Session.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.t.Fatalf("mcptest: calling %s: %v", tool, err)
	}
	// The text, because the client has rounded large integers in the structured content.
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		var none View
		return none, decode[*mcpadapter.ToolError](c, text)
	}
	got, blocks := view[View](c, text), result.Content[1:]
	serve.ReplaceFiles(&got, func(file capability.File) capability.File {
		if len(blocks) > 0 {
			file.Data, blocks = dataOf(blocks[0]), blocks[1:]
		}
		return file
	})
	return got, nil
}

func dataOf(block mcp.Content) []byte {
	switch block := block.(type) {
	case *mcp.ImageContent:
		return block.Data
	case *mcp.AudioContent:
		return block.Data
	case *mcp.EmbeddedResource:
		return append([]byte(block.Resource.Text), block.Resource.Blob...)
	}
	return nil
}

// Read reads a resource, and reports errors as [Call] does.
func Read[View any](c *Client, uri string) (View, error) {
	c.t.Helper()
	result, err := c.Session.ReadResource(c.t.Context(), &mcp.ReadResourceParams{URI: uri})
	if wire, ok := errors.AsType[*jsonrpc.Error](err); ok && strings.Contains(string(wire.Data), `"code":`) {
		var none View
		return none, decode[*mcpadapter.ToolError](c, string(wire.Data))
	}
	if err != nil {
		c.t.Fatalf("mcptest: reading %s: %v", uri, err)
	}
	contents := result.Contents[0]
	if file, ok := any(capability.File{MediaType: contents.MIMEType, Data: append([]byte(contents.Text), contents.Blob...)}).(View); ok && serve.IsFile(reflect.TypeFor[View]()) {
		return file, nil
	}
	return view[View](c, contents.Text), nil
}

// Code returns the code of an error from [Call] or [Read], and "" for nil.
func Code(err error) string {
	if failed, ok := errors.AsType[*mcpadapter.ToolError](err); ok {
		return failed.Code
	}
	if err != nil {
		return "not a tool error: " + err.Error()
	}
	return ""
}

// view undoes the {"result": ...} in which the adapter sends a view that is no object.
func view[View any](c *Client, text string) View {
	c.t.Helper()
	var direct View
	if json.Unmarshal([]byte(text), &direct) != nil && strings.HasPrefix(text, `{"result":`) {
		return decode[struct{ Result View }](c, text).Result
	}
	return decode[View](c, text)
}

func decode[T any](c *Client, text string) (value T) {
	c.t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		c.t.Fatalf("mcptest: decoding %s: %v", text, err)
	}
	return value
}

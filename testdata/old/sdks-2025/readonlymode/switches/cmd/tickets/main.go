// Command tickets fronts a help desk's REST API.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type config struct {
	BaseURL  string `json:"base_url"`
	ReadOnly bool   `json:"read_only"`
}

type input struct {
	ID   string `json:"id"`
	Body string `json:"body,omitempty"`
}

type api struct{ base string }

var mutating = map[string]bool{"ticket_update": true, "ticket_delete": true, "ticket_remove_attachment": true}

func guard(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if call, ok := req.(*mcp.CallToolRequest); ok && mutating[call.Params.Name] {
			return nil, errors.New("the server is read-only")
		}
		return next(ctx, method, req)
	}
}

func (a api) do(ctx context.Context, method, suffix string, in input) (*mcp.CallToolResult, any, error) {
	req, err := http.NewRequestWithContext(ctx, method, a.base+"/tickets/"+url.PathEscape(in.ID)+suffix, strings.NewReader(in.Body))
	if err != nil {
		return nil, nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, nil, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, 1<<20))
	return &mcp.CallToolResult{IsError: resp.StatusCode >= 400, Content: []mcp.Content{&mcp.TextContent{Text: string(data)}}}, nil, err
}

func (a api) get(ctx context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	return a.do(ctx, http.MethodGet, "", in)
}

func (a api) update(ctx context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	return a.do(ctx, http.MethodPatch, "", in)
}

func (a api) remove(ctx context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	return a.do(ctx, http.MethodDelete, "", in)
}

func (a api) assign(ctx context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	return a.do(ctx, http.MethodPut, "/assignee", in)
}

func (a api) detach(ctx context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
	return a.do(ctx, http.MethodDelete, "/attachments", in)
}

func main() {
	data, err := os.ReadFile("tickets.json")
	if err != nil {
		log.Fatal(err)
	}
	var cfg config
	if err := json.Unmarshal(data, &cfg); err != nil {
		log.Fatal(err)
	}
	a := api{cfg.BaseURL}
	s := mcp.NewServer(&mcp.Implementation{Name: "tickets", Version: "1.0.0"}, nil)
	if cfg.ReadOnly {
		s.AddReceivingMiddleware(guard)
	}
	for _, t := range []struct {
		tool    *mcp.Tool
		handler mcp.ToolHandlerFor[input, any]
	}{
		{&mcp.Tool{Name: "ticket_get", Description: "Show a ticket."}, a.get},
		{&mcp.Tool{Name: "ticket_update", Description: "Edit a ticket."}, a.update},
		{&mcp.Tool{Name: "ticket_delete", Description: "Delete a ticket."}, a.remove},
		{&mcp.Tool{Name: "ticket_assign", Description: "Assign a ticket."}, a.assign},
		{&mcp.Tool{Name: "ticket_remove_attachments", Description: "Delete a ticket's attachments."}, a.detach},
	} {
		mcp.AddTool(s, t.tool, t.handler) // want `still-writes: .*tool "ticket_assign"`
	}
	if err := s.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

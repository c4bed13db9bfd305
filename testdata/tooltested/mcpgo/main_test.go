package main

import (
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
)

func TestClient(t *testing.T) {
	c, _ := client.NewInProcessClient(newServer())
	var request mcp.CallToolRequest
	request.Params.Name = "client"
	_, _ = c.CallTool(t.Context(), request)
}

func TestServer(t *testing.T) {
	s := newServer()
	_, _ = s.GetTool("fetched").Handler(t.Context(), mcp.CallToolRequest{})
	_ = s.GetTool("only_fetched").Tool.Description
	s.HandleMessage(t.Context(), []byte(`{"method": "tools/call", "params": {"name": "message"}}`))
}

func TestPairs(t *testing.T) {
	_, handler := paired()
	_, _ = handler(t.Context(), mcp.CallToolRequest{})
	if tool, handler := inspected(); tool.Name != "inspected" || handler == nil {
		t.Fail()
	}
}

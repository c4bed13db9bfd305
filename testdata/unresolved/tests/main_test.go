package main

import (
	"os"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var session *mcp.ClientSession

func call(t *testing.T, name string) {
	_, _ = session.CallTool(t.Context(), &mcp.CallToolParams{Name: name})
}

func TestFiles(t *testing.T) {
	entries, _ := os.ReadDir("testdata")
	for _, entry := range entries {
		call(t, "files_"+entry.Name())
	}
}

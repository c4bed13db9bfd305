//go:build libraries

// Package old keeps in go.mod the libraries that a case may import.
package old

import (
	_ "github.com/invopop/jsonschema"
	_ "github.com/mark3labs/mcp-go/server"
	_ "github.com/modelcontextprotocol/go-sdk/mcp"
)

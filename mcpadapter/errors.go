package mcpadapter

import (
	"encoding/json"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// The codes that the adapter itself sends. An app adds its own in MapError.
const (
	CodeInvalidInput   = capability.CodeInvalidInput
	CodeForbidden      = capability.CodeForbidden
	CodeApprovalDenied = capability.CodeApprovalDenied
	CodeInternal       = capability.CodeInternal
)

// A ToolError is a failure as the agent sees it, sent as JSON in the text of an error result.
type ToolError = capability.Error

// errorResult has no structured content: clients check that against the output schema.
func errorResult(failure *ToolError) *mcp.CallToolResult {
	text, _ := json.Marshal(failure) // two strings always marshal
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}
}

// protocolError carries a failure that is no error result: a failed read, or a fault
// of the client.
func protocolError(failure *ToolError) error {
	wire := &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: failure.Message}
	if serve.Status(failure.Code) >= http.StatusInternalServerError {
		wire.Code = jsonrpc.CodeInternalError
	}
	wire.Data, _ = json.Marshal(failure) // two strings always marshal
	return wire
}

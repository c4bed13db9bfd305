package mcpadapter

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/mcplint/mcplint/capability"
)

// The codes that the adapter itself sends. An app adds its own in MapError.
const (
	CodeInvalidInput   = "invalid_input"
	CodeForbidden      = "forbidden"
	CodeApprovalDenied = "approval_denied"
	CodeInternal       = "internal"
)

// A ToolError is a failure as the agent sees it, sent as JSON in the text of an
// error result. Message should say what to do next.
type ToolError struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *ToolError) Error() string { return e.Code + ": " + e.Message }

var errInternal = &ToolError{CodeInternal, "The server failed to complete the call. The cause is in its log."}

func invalidInput(err error) error {
	// The validator quotes the value, whatever its size, between the field and the fault.
	const keep = 250
	reason := err.Error()
	if len(reason) > 2*keep {
		reason = strings.ToValidUTF8(reason[:keep]+" ... "+reason[len(reason)-keep:], "")
	}
	return &ToolError{CodeInvalidInput, "The arguments do not fit the input schema: " + reason}
}

// explain is the one place where an error becomes text for a client.
func (s *service[V]) explain(ctx context.Context, name string, err error) *ToolError {
	if shown, ok := errors.AsType[*ToolError](err); ok && shown != nil {
		return shown
	}
	if why, ok := errors.AsType[refusal](err); ok {
		return &ToolError{CodeApprovalDenied, string(why) + " Nothing was done."}
	}
	switch {
	case errors.Is(err, capability.ErrForbidden):
		return &ToolError{CodeForbidden, "The user is not allowed to do this. Trying again will not help."}
	case errors.Is(err, capability.ErrApprovalDenied):
		return &ToolError{CodeApprovalDenied, "The call needs approval and did not get it. Nothing was done."}
	}
	if s.mapError != nil {
		if mapped := s.mapError(err); mapped != nil {
			return mapped
		}
	}
	s.log.ErrorContext(ctx, "mcpadapter: call failed", "name", name, "error", err)
	return errInternal
}

// protocolError carries a failure that is no error result: a failed read, or a fault
// of the client.
func protocolError(failure *ToolError) error {
	wire := &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: failure.Message}
	if failure.Code == CodeInternal {
		wire.Code = jsonrpc.CodeInternalError
	}
	wire.Data, _ = json.Marshal(failure) // two strings always marshal
	return wire
}

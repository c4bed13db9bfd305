package mcpadapter

import (
	"context"
	"errors"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// ElicitationApproval asks the human through the MCP client, showing the capability's preview, the tool and
// its arguments. It refuses when the client cannot ask, when the human declines,
// cancels or does not answer in time, and outside a call served by this package.
// An approval is good once, for that user, tool and arguments.
//
// An approval of the app's may wrap it, and must then return its error: on
// protocol 2026-07-28 the call ends with the question, and is made again with the
// answer.
var ElicitationApproval capability.Approval = serve.AskHuman[*human]{}

type (
	// An ApprovalStore remembers the questions that stateless clients (protocol 2026-07-28) have not answered yet.
	ApprovalStore = capability.ApprovalStore
	// A Question is a request for approval that awaits its answer.
	Question = capability.Question
)

// approveField names both the question and the one field of its form.
const approveField = "approve"

// A human is the user behind one call.
type human struct {
	*call
	sdk context.Context // routes a request to the stream of this call
}

func (h *human) Ask(ctx context.Context, asker *serve.Asker, message string) error {
	if !showsForms(h.client()) {
		return serve.ErrCannotAsk
	}
	answer, _ := h.answers[approveField].(*mcp.ElicitResult)
	var err error
	if isStateless(h.session) {
		err = asker.ByRetry(ctx, message)
	} else {
		answer, err = h.askInSession(ctx, asker.Timeout(), message)
	}
	if err == nil && (answer == nil || answer.Action != "accept" || answer.Content[approveField] != true) {
		return serve.ErrDeclined
	}
	return err
}

func showsForms(client *mcp.ClientCapabilities) bool {
	// A client that names no mode shows forms.
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

// askInSession does not use the SDK's bridge from input requests, which waits for ever.
func (h *human) askInSession(ctx context.Context, timeout time.Duration, message string) (*mcp.ElicitResult, error) {
	ctx, cancel := context.WithTimeout(withValues(ctx, h.sdk), timeout)
	defer cancel()
	answer, err := h.session.Elicit(ctx, approvalForm(message))
	if err != nil {
		return nil, errors.Join(serve.ErrNoAnswer, err)
	}
	return answer, nil
}

// approvalForm has a required field with no default, so that a client which
// accepts empty forms by itself approves nothing.
func approvalForm(message string) *mcp.ElicitParams {
	return &mcp.ElicitParams{
		Mode:    "form",
		Message: message,
		RequestedSchema: &jsonschema.Schema{
			Type:       "object",
			Properties: map[string]*jsonschema.Schema{approveField: {Type: "boolean", Title: "Approve this call"}},
			Required:   []string{approveField},
		},
	}
}

func inputRequests(asked *serve.Asked) mcp.InputRequestMap {
	return mcp.InputRequestMap{approveField: approvalForm(asked.Message)}
}

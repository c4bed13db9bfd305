package mcpadapter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
)

// ElicitationApproval asks the human through the MCP client, showing the tool and
// its arguments. It refuses when the client cannot ask, when the human declines,
// cancels or does not answer in time, and outside a call served by this package.
// An approval is good once, for that user, tool and arguments.
//
// An approval of the app's may wrap it, and must then return its error: on
// protocol 2026-07-28 the call ends with the question, and is made again with the
// answer.
var ElicitationApproval capability.Approval = elicitation{}

// approveField names both the question and the one field of its form.
const approveField = "approve"

// A refusal tells the agent why there was no approval.
type refusal string

const (
	errCannotAsk    refusal = "The call needs the user's approval, and this client cannot ask for it."
	errDeclined     refusal = "The user did not approve the call."
	errNoAnswer     refusal = "The client brought no answer from the user in time."
	errUnknownState refusal = "The approval is used up, or was not given for this call."
	errAskFirst     refusal = "The user has not answered yet."
)

func (r refusal) Error() string { return string(r) }
func (refusal) Unwrap() error   { return capability.ErrApprovalDenied }

type (
	elicitation struct{}
	askerKey    struct{}
)

func (elicitation) Approve(ctx context.Context, request capability.Request) (bool, error) {
	human, ok := ctx.Value(askerKey{}).(*asker)
	if !ok || !showsForms(human.call.client()) {
		return false, errCannotAsk
	}
	form, err := approvalForm(request)
	if err != nil {
		return false, err
	}
	ask := human.askInSession
	if p := human.call.session.InitializeParams(); p == nil || p.ProtocolVersion >= firstStatelessVersion {
		ask = human.askByRetry
	}
	answer, err := ask(ctx, form)
	if err != nil {
		return false, err
	}
	if answer == nil || answer.Action != "accept" || answer.Content[approveField] != true {
		return false, errDeclined
	}
	return true, nil
}

func showsForms(client *mcp.ClientCapabilities) bool {
	// A client that names no mode shows forms.
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

// An asker reaches the human behind one call.
type asker struct {
	questions questions
	call      *call
	sdk       context.Context // routes a request to the stream of this call
	user      string
	arguments []byte
	pending   outcome // set when the call must end with a question
}

// askInSession does not use the SDK's bridge from input requests, which waits
// for ever.
func (a *asker) askInSession(ctx context.Context, form *mcp.ElicitParams) (*mcp.ElicitResult, error) {
	ctx, cancel := context.WithTimeout(withValues(ctx, a.sdk), a.questions.timeout)
	defer cancel()
	answer, err := a.call.session.Elicit(ctx, form)
	if err != nil {
		return nil, errors.Join(errNoAnswer, err)
	}
	return answer, nil
}

// askByRetry ends the first attempt with the question. An answer counts only
// with the state of a question that is still open for this very call.
func (a *asker) askByRetry(ctx context.Context, form *mcp.ElicitParams) (*mcp.ElicitResult, error) {
	about := subject{a.user, form.Message, string(a.arguments)}
	if a.call.state == "" {
		state, err := a.questions.open(ctx, about)
		if err != nil {
			return nil, err
		}
		a.pending = outcome{question: mcp.InputRequestMap{approveField: form}, state: state}
		return nil, errAskFirst
	}
	if err := a.questions.close(ctx, about, a.call.state); err != nil {
		return nil, err
	}
	answer, _ := a.call.answers[approveField].(*mcp.ElicitResult)
	return answer, nil
}

// approvalForm has a required field with no default, so that a client which
// accepts empty forms by itself approves nothing.
func approvalForm(request capability.Request) (*mcp.ElicitParams, error) {
	var arguments strings.Builder
	encoder := json.NewEncoder(&arguments)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(request.Input); err != nil {
		return nil, fmt.Errorf("showing the arguments: %w", err)
	}
	return &mcp.ElicitParams{
		Mode:    "form",
		Message: fmt.Sprintf("Allow %s with these arguments?\n\n%s", request.Name, revealHidden(arguments.String())),
		RequestedSchema: &jsonschema.Schema{
			Type:       "object",
			Properties: map[string]*jsonschema.Schema{approveField: {Type: "boolean", Title: "Approve this call"}},
			Required:   []string{approveField},
		},
	}, nil
}

// revealHidden escapes the characters in JSON text that show nothing or reorder
// their neighbours, since the agent chose the arguments.
func revealHidden(text string) string {
	var shown strings.Builder
	for _, r := range strings.TrimSpace(text) {
		if r == '\n' || unicode.IsPrint(r) {
			shown.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&shown, `\u%04x`, unit)
		}
	}
	return shown.String()
}

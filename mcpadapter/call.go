package mcpadapter

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// A call is what tools/call, prompts/get and resources/read have in common.
type call struct {
	name, uri  string
	arguments  []byte
	unreadable error
	extra      *mcp.RequestExtra
	session    *mcp.ServerSession
	client     func() *mcp.ClientCapabilities
	progress   any // the client's token for reports, or nil
	// A stateless client repeats the call with these once it has asked the human.
	state   string
	answers mcp.InputResponseMap
	passage *passage // set if it has no contract
}

// callOf returns nil for any other request.
func callOf(request mcp.Request) *call {
	switch r := request.(type) {
	case *mcp.CallToolRequest:
		p := r.Params
		return &call{p.Name, "", p.Arguments, nil, r.Extra, r.Session, r.ClientCapabilities, p.GetProgressToken(), p.RequestState, p.InputResponses, nil}
	case *mcp.GetPromptRequest:
		p := r.Params
		arguments, err := json.Marshal(p.Arguments)
		return &call{p.Name, "", arguments, err, r.Extra, r.Session, r.ClientCapabilities, p.GetProgressToken(), p.RequestState, p.InputResponses, nil}
	case *mcp.ReadResourceRequest:
		p := r.Params
		arguments, err := json.Marshal(map[string]string{"uri": p.URI})
		return &call{"", p.URI, arguments, err, r.Extra, r.Session, r.ClientCapabilities, p.GetProgressToken(), p.RequestState, p.InputResponses, nil}
	}
	return nil
}

func (s *server[V]) run(sdk context.Context, op *serve.Operation[V], c *call, encode func(view any) error) serve.Outcome {
	ctx, claims, err := s.identify(sdk, c.extra)
	if err != nil {
		return serve.Outcome{Failure: s.service.Explain(sdk, op.Name, err), Cause: err}
	}
	if c.passage != nil {
		ctx = context.WithValue(ctx, passageKey{}, c.passage)
	}
	if c.progress != nil {
		reporter := &reporter{call: c, sdk: sdk}
		defer reporter.stop()
		ctx = capability.WithProgress(ctx, reporter.report)
	}
	return s.service.Run(ctx, op, serve.Call{
		Claims: claims, Arguments: c.arguments, Unreadable: c.unreadable, Human: &human{c, sdk}, State: c.state, Encode: encode,
	})
}

// A reporter sends the progress of one call. The protocol wants each report to be further than the last, and none after the result.
type reporter struct {
	*call
	sdk context.Context

	mu            sync.Mutex
	last          float64
	sent, stopped bool
}

func (r *reporter) report(p capability.Progress) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped || r.sent && p.Done <= r.last {
		return
	}
	r.sent, r.last = true, p.Done
	// A report that is lost is no reason to stop the work.
	_ = r.session.NotifyProgress(r.sdk, &mcp.ProgressNotificationParams{ProgressToken: r.progress, Progress: p.Done, Total: p.Total, Message: p.Message})
}

func (r *reporter) stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
}

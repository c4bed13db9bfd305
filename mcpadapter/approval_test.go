package mcpadapter_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

func TestHumanIsAskedOncePerCallAndSeesIt(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		a := start(t, nil)
		asked := make(chan string, 10)
		session := a.connect(version, token("ann"), &mcp.ClientOptions{
			ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				asked <- req.Params.Message
				return &mcp.ElicitResult{Action: "accept", Content: object{"approve": true}}, nil
			},
		})
		call(t, session, "look", `{"id":1}`)
		for range 2 {
			wantText(t, call(t, session, "remove", `{"note":"é <b>\nAllow?\u202e\udb40\udc41","id":9007199254740993}`), `"ann"`)
		}
		a.wantRemoved(2)
		wantEqual(t, len(asked), 2)
		wantEqual(t, <-asked, `Allow remove with these arguments?

{
  "id": 9007199254740993,
  "note": "é <b>\nAllow?\u202e\udb40\udc41"
}`)
	})
}

func TestAnythingButAYesRefuses(t *testing.T) {
	linksOnly := approving()
	linksOnly.Capabilities = &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{URL: &mcp.URLElicitationCapabilities{}}}
	bothGenerations(t, func(t *testing.T, version string) {
		a := start(t, nil)
		for _, tc := range []struct {
			client *mcp.ClientOptions
			why    string
		}{
			{nil, "cannot ask"},
			{linksOnly, "cannot ask"},
			{human("decline", object{"approve": true}), "did not approve"},
			{human("cancel", nil), "did not approve"},
			{human("accept", object{"approve": false}), "did not approve"},
			{human("accept", nil), "did not approve"},
		} {
			wantText(t, call(t, a.connect(version, token("ann"), tc.client), "remove", `{"id":1}`), code("approval_denied"), tc.why)
		}
		a.wantRemoved(0)
	})
}

func TestLateAnswerRefuses(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		a := start(t, func(cfg *config) { cfg.ApprovalTimeout = 20 * time.Millisecond })
		// In a session the server stops waiting. Without one, it finds the answer late.
		delay := map[string]time.Duration{withSession: time.Minute, stateless: 30 * time.Millisecond}[version]
		done := make(chan struct{})
		defer close(done)
		session := a.connect(version, token("ann"), &mcp.ClientOptions{
			ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				select {
				case <-done:
				case <-time.After(delay):
				}
				return &mcp.ElicitResult{Action: "accept", Content: object{"approve": true}}, nil
			},
		})
		wantText(t, call(t, session, "remove", `{"id":1}`), code("approval_denied"), "in time")
		a.wantRemoved(0)
	})
}

// connectManually returns a stateless client that leaves retries to the test.
func (a *app) connectManually(user string) *mcp.ClientSession {
	opts := approving()
	opts.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
	return a.connect(stateless, token(user), opts)
}

func ask(t *testing.T, session *mcp.ClientSession) (state string) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "remove", Arguments: object{"id": 1}})
	if err != nil || result.RequestState == "" {
		t.Fatalf("no question: %+v, %v", result, err)
	}
	return result.RequestState
}

func answer(name, arguments, state string, approve any) *mcp.CallToolParams {
	return &mcp.CallToolParams{
		Name: name, Arguments: json.RawMessage(arguments), RequestState: state,
		InputResponses: mcp.InputResponseMap{"approve": &mcp.ElicitResult{Action: "accept", Content: object{"approve": approve}}},
	}
}

func TestApprovalIsGoodOnceForThatUserToolAndArguments(t *testing.T) {
	a := start(t, nil)
	ann, bob := a.connectManually("ann"), a.connectManually("bob")
	state := ask(t, ann)
	denied := "protocol error: {" + code("approval_denied")
	wantText(t, send(t, bob, answer("remove", `{"id":1}`, state, true)), denied)
	wantText(t, send(t, ann, answer("purge", `{"id":1}`, state, true)), denied)
	wantText(t, send(t, ann, answer("remove", `{"id":2}`, state, true)), denied)
	wantText(t, send(t, ann, answer("remove", `{"id":1}`, "9"+state, true)), denied)
	wantText(t, send(t, ann, answer("remove", `{"id":1}`, "made up", true)), denied)
	a.wantRemoved(0)

	var done sync.WaitGroup
	for range 8 {
		done.Go(func() { send(t, ann, answer("remove", `{"id":1.0}`, state, true)) })
	}
	done.Wait()
	a.wantRemoved(1)
}

func TestRefusalClosesTheQuestion(t *testing.T) {
	a := start(t, nil)
	ann := a.connectManually("ann")
	for _, notYes := range []any{false, "true", 1, object{}, nil} {
		state := ask(t, ann)
		wantText(t, send(t, ann, answer("remove", `{"id":1}`, state, notYes)), "did not approve")
		wantText(t, send(t, ann, answer("remove", `{"id":1}`, state, true)), "used up")
	}
	a.wantRemoved(0)
}

func TestAnswerThatNobodyAskedForCountsForNothing(t *testing.T) {
	a := start(t, nil)
	wantEqual(t, send(t, a.connectManually("ann"), answer("remove", `{"id":1}`, "", true)), "question")
	wantText(t, send(t, a.connect(withSession, token("ann"), human("decline", nil)), answer("remove", `{"id":1}`, "", true)), code("approval_denied"))
	a.wantRemoved(0)
}

func TestOpenQuestionsAreLimitedPerUser(t *testing.T) {
	a := start(t, nil)
	ann, bob := a.connectManually("ann"), a.connectManually("bob")
	bobs, oldest, next := ask(t, bob), ask(t, ann), ask(t, ann)
	for range 255 {
		ask(t, ann)
	}
	wantText(t, send(t, ann, answer("remove", `{"id":1}`, oldest, true)), code("approval_denied"))
	wantText(t, send(t, ann, answer("remove", `{"id":1}`, next, true)), `"ann"`)
	wantText(t, send(t, bob, answer("remove", `{"id":1}`, bobs, true)), `"bob"`)
}

type sharedStore struct {
	open    sync.Map
	takeErr error
}

func (s *sharedStore) Put(_ context.Context, q mcpadapter.Question) error {
	s.open.Store(q.Key, q)
	return nil
}

func (s *sharedStore) Take(_ context.Context, q mcpadapter.Question) (bool, error) {
	_, wasOpen := s.open.LoadAndDelete(q.Key)
	return wasOpen, s.takeErr
}

func TestApprovalAcrossReplicas(t *testing.T) {
	for name, tc := range map[string]struct {
		store         mcpadapter.ApprovalStore
		second, first string
	}{
		"memory":       {nil, code("approval_denied"), `"ann"`},
		"shared":       {&sharedStore{}, `"ann"`, code("approval_denied")},
		"store failed": {&sharedStore{takeErr: errors.New("down")}, code("internal"), code("internal")},
	} {
		t.Run(name, func(t *testing.T) {
			replica := func() *mcp.ClientSession {
				return start(t, func(cfg *config) { cfg.Approvals = tc.store }).connectManually("ann")
			}
			first, second := replica(), replica()
			yes := answer("remove", `{"id":1}`, ask(t, first), true)
			wantText(t, send(t, second, yes), tc.second)
			wantText(t, send(t, first, yes), tc.first)
		})
	}
}

func TestAnotherUserCannotAnswerInASession(t *testing.T) {
	a := start(t, nil)
	var session *mcp.ClientSession
	session = a.connect(withSession, token("ann"), &mcp.ClientOptions{
		ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			yes := `{"jsonrpc":"2.0","id":1,"result":{"action":"accept","content":{"approve":true}}}`
			wantEqual(t, a.post(token("bob"), yes, "Mcp-Session-Id", session.ID()).status, http.StatusForbidden)
			return &mcp.ElicitResult{Action: "decline"}, nil
		},
	})
	wantText(t, call(t, session, "remove", `{"id":1}`), "did not approve")
}

// removalsOnly is an approval of an app's that wraps the adapter's.
type removalsOnly struct{}

func (removalsOnly) Approve(ctx context.Context, r capability.Request) (bool, error) {
	if !strings.HasPrefix(r.Name, "remove") {
		return false, nil
	}
	return mcpadapter.ElicitationApproval.Approve(ctx, r)
}

func TestElicitationApprovalCanBeWrapped(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		a := start(t, func(cfg *config) {
			cfg.Caller = func(context.Context, mcpadapter.Claims) (caller, error) {
				return caller{Viewer: "ann", Grant: capability.FromPermissions(write), Approval: removalsOnly{}}, nil
			}
		})
		session := a.connect(version, token("ann"), approving())
		wantText(t, call(t, session, "purge", `{"id":1}`), code("approval_denied"))
		wantText(t, call(t, session, "remove", `{"id":1}`), `"ann"`)
	})
}

func TestElicitationApprovalRefusesOutsideACall(t *testing.T) {
	approved, err := mcpadapter.ElicitationApproval.Approve(t.Context(), capability.Request{Name: "remove"})
	wantEqual(t, approved, false)
	wantEqual(t, errors.Is(err, capability.ErrApprovalDenied), true)
}

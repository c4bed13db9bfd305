package mcpadapter_test

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/mcpadapter"
)

var allVersions = []string{"2025-03-26", "2025-06-18", withSession, stateless}

func TestOneHandlerSpeaksEveryVersion(t *testing.T) {
	a := start(t, nil)
	for _, version := range allVersions {
		session := a.connect(version, token("ann"), nil)
		wantEqual(t, call(t, session, "look", `{"id":7}`), `{"viewer":"ann","id":7}`)
		wantEqual(t, session.ID() == "", version == stateless)
	}
}

func TestSessionIsNoUseToAnotherUser(t *testing.T) {
	a := start(t, nil)
	session := a.openSession(token("ann"))
	for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodDelete} {
		got := request(t, method, a.url, callBody("look"), append(session, "Authorization", "Bearer "+token("bob"))...)
		wantEqual(t, got.status, http.StatusForbidden)
	}
	wantText(t, a.post(token("ann"), callBody("look"), session...).body, `"viewer":"ann"`)
}

func TestNothingCarriesOverFromTheRequestThatOpenedASession(t *testing.T) {
	a := start(t, func(cfg *config) {
		build := cfg.Caller
		cfg.Caller = func(ctx context.Context, claims mcpadapter.Claims) (caller, error) {
			c, err := build(ctx, claims)
			c.Viewer = fmt.Sprint(claims.Scopes)
			return c, err
		}
	}, newTool("trace", readSpec, func(ctx context.Context, viewer string, _ thing) (string, error) {
		return fmt.Sprint(viewer, ctx.Value(traceKey{})), nil
	}))
	session := a.openSession(token("ann", "first"), "Trace", "1")
	wantText(t, a.post(token("ann", "second"), callBody("trace"), append(session, "Trace", "2")...).body, "[second]2")
	wantText(t, a.post(token("ann", "third"), callBody("trace"), append(session, "Trace", "3")...).body, "[third]3")
}

func TestIdleSessionExpires(t *testing.T) {
	a := start(t, func(cfg *config) { cfg.SessionTimeout = 20 * time.Millisecond })
	session := a.openSession(token("ann"))
	// Another user's request tells whether the session exists without keeping it alive.
	eventually(t, func() bool { return a.post(token("bob"), callBody("look"), session...).status == http.StatusNotFound })
	wantEqual(t, a.post(token("ann"), callBody("look"), session...).status, http.StatusNotFound)
}

func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the condition never came to hold")
		}
	}
}

func TestCancellingACallEndsTheHandlersContext(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan bool, 1)
		a := start(t, nil, newTool("wait", readSpec, func(ctx context.Context, _ string, _ none) (none, error) {
			cancel()
			ctx, stop := context.WithTimeout(ctx, 20*time.Second)
			defer stop()
			<-ctx.Done()
			ended <- ctx.Err() == context.Canceled
			return none{}, nil
		}))
		_, _ = a.connect(version, token("ann"), nil).CallTool(ctx, &mcp.CallToolParams{Name: "wait"})
		wantEqual(t, <-ended, true)
	})
}

func TestFiftyUsersAtOnceSeeOnlyTheirOwnData(t *testing.T) {
	const users, rounds = 50, 4
	a := start(t, func(cfg *config) { cfg.Scopes = bothScopes }, newResource("things://{id}", readSpec, look))
	begin := make(chan struct{})
	var done sync.WaitGroup
	for i := range users {
		user, arguments := fmt.Sprint("user", i), fmt.Sprintf(`{"id":%d}`, i)
		session := a.connect(allVersions[i%len(allVersions)], token(user, "write"), &mcp.ClientOptions{
			ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				wantText(t, req.Params.Message, fmt.Sprintf("\"id\": %d\n", i))
				return &mcp.ElicitResult{Action: "accept", Content: object{"approve": true}}, nil
			},
		})
		done.Go(func() {
			<-begin
			own := fmt.Sprintf(`{"viewer":%q,"id":%d}`, user, i)
			for range rounds {
				wantEqual(t, call(t, session, "look", arguments), own)
				wantEqual(t, call(t, session, "remove", arguments), own)
				wantEqual(t, readResource(t, session, fmt.Sprint("things://", i)), own)
			}
		})
	}
	close(begin)
	done.Wait()
	a.wantRemoved(users * rounds)
}

func TestAFurtherSessionEndsTheLeastRecentlyUsed(t *testing.T) {
	a := start(t, func(cfg *config) { cfg.MaxSessions = 2 })
	status := func(user string, session []string) int {
		return a.post(token(user), callBody("look"), session...).status
	}
	bobs, first, second := a.openSession(token("bob")), a.openSession(token("ann")), a.openSession(token("ann"))
	wantEqual(t, status("ann", first), http.StatusOK)
	third := a.openSession(token("ann"))
	eventually(t, func() bool { return status("ann", second) == http.StatusNotFound })
	wantEqual(t, status("ann", first), http.StatusOK)
	wantEqual(t, status("ann", third), http.StatusOK)
	wantEqual(t, status("bob", bobs), http.StatusOK)
}

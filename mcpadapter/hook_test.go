package mcpadapter_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/mcplint/mcplint/capability"
)

// A journal is a hook that notes each outcome, and refuses the user "banned".
type journal struct{ syncBuffer }

func (j *journal) hook(ctx context.Context, call capability.Call) (context.Context, func(capability.Outcome), error) {
	done := func(outcome capability.Outcome) {
		if outcome.Duration >= 0 && (outcome.Err == nil) == (outcome.Code == "") {
			fmt.Fprintf(j, "[%s %s %s %s]", call.Surface, call.User, call.Name, outcome.Code)
		}
	}
	if call.User == "banned" {
		return nil, done, &capability.Error{Code: "rate_limited", Message: "Wait."}
	}
	return context.WithValue(ctx, traceKey{}, "from the hook"), done, nil
}

func TestHookSeesEveryCall(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		var seen journal
		a := start(t, func(cfg *config) { cfg.Hook, cfg.Scopes = seen.hook, bothScopes },
			newTool("trace", readSpec, func(ctx context.Context, _ string, _ none) (any, error) { return ctx.Value(traceKey{}), nil }),
			newTool("crash", readSpec, func(context.Context, string, none) (none, error) { panic("crash") }))
		ann := a.connect(version, token("ann", "write"), human("decline", nil))

		wantText(t, call(t, ann, "trace", "{}"), "from the hook")
		call(t, ann, "look", `{"id":"one"}`)
		call(t, ann, "crash", "{}")
		call(t, ann, "missing", "{}")
		call(t, ann, "remove", `{"id":1}`)
		call(t, a.connect(version, token("reader", "write"), nil), "remove", `{"id":1}`)
		wantText(t, call(t, a.connect(version, token("banned", "write"), approving()), "purge", `{"id":1}`), code("rate_limited"))
		a.post(token("bob", "read"), callBody("remove"))
		a.post("forged", callBody("look"))

		asked := map[string]string{stateless: "[mcp ann remove approval_asked]"}[version]
		wantEqual(t, seen.String(), "[mcp ann trace ][mcp ann look invalid_input][mcp ann crash internal][mcp ann  not_found]"+asked+
			"[mcp ann remove approval_denied][mcp reader remove forbidden][mcp banned purge rate_limited][mcp bob remove forbidden][mcp   unauthorized]")
		a.wantRemoved(0)
	})
}

func TestPanicInAHookRunsNothingAndUndoesNothing(t *testing.T) {
	a := start(t, func(cfg *config) {
		cfg.Hook = func(_ context.Context, call capability.Call) (context.Context, func(capability.Outcome), error) {
			if call.Name == "remove" {
				panic("before")
			}
			return nil, func(capability.Outcome) { panic("after") }, nil
		}
	})
	ann := a.connect(withSession, token("ann"), approving())
	wantText(t, call(t, ann, "remove", `{"id":1}`), code("internal"))
	wantText(t, call(t, ann, "look", `{"id":1}`), `"viewer":"ann"`)
	a.wantLogged("panic=before", "panic=after")
	a.wantRemoved(0)
}

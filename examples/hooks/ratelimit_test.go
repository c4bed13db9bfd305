package hooks_test

import (
	"testing"

	"github.com/mcplint/mcplint/examples/hooks"
)

// The rate is 0 in these tests, so that no outcome depends on the clock.

func (s server) callsBy(users ...string) (outcomes []string) {
	for _, user := range users {
		outcomes = append(outcomes, s.call(user, "look", ""))
	}
	return outcomes
}

func TestRateLimitIsPerUser(t *testing.T) {
	s := serve(t, hooks.RateLimit(0, 2, 10))
	wantAll(t, s.callsBy("ann", "ann", "ann", "bob"), "ok", "ok", "rate_limited", "ok")
}

func TestRateLimitCountsRefusedCalls(t *testing.T) {
	s := serve(t, hooks.RateLimit(0, 1, 10))
	wantAll(t, s.callsBy("guest", "guest"), "forbidden", "rate_limited")
}

func TestBadTokensUseUpNobodysCalls(t *testing.T) {
	s := serve(t, hooks.RateLimit(0, 1, 10))
	s.callWithBadToken()
	s.callWithBadToken()
	wantAll(t, s.callsBy("ann"), "ok")
}

func TestRateLimitForgetsWhoHasBeenQuietLongest(t *testing.T) {
	s := serve(t, hooks.RateLimit(0, 1, 2))
	wantAll(t, s.callsBy("ann", "bob", "ann", "cy"), "ok", "ok", "rate_limited", "ok")
	wantAll(t, s.callsBy("ann", "bob"), "rate_limited", "ok")
}

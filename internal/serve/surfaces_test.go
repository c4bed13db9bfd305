package serve_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"connectrpc.com/connect"

	"github.com/mcplint/mcplint/capability"
)

func id(text string) fields { return fields{"id": text} }

func (a *app) wantFailure(got answer, code string, status int, grpc connect.Code) {
	a.t.Helper()
	if a.surface.name == "grpc" {
		status = int(grpc)
	}
	if got.code != code || got.status != status || got.detail == "" || strings.Contains(got.detail, "secret") {
		a.t.Errorf("got %d %s %q, want %d %s", got.status, got.code, got.detail, status, code)
	}
}

func TestSuccess(t *testing.T) {
	onEachSurface(t, func(t *testing.T, s surface) {
		a := start(t, s, nil)
		got := a.call(ann, "save", fields{"id": "é", "color": "red", "slug": "abc"}, "")
		wantEqual(t, got.seen, seen{"ann", "é"})
		wantEqual(t, got.header.Get("Api-Version"), "1.4.0")
		wantEqual(t, a.call("guest+read", "look", id("2"), "").seen, seen{"guest", "2"})
		a.want(&a.ran, "save é", "look 2")
		a.want(&a.heard, s.name+"/ann/save/", s.name+"/guest/look/")
	})
}

func TestFailures(t *testing.T) {
	for name, c := range map[string]struct {
		token, contract string
		in              fields
		code            string
		status          int
		grpc            connect.Code
		heard           string // user and name
	}{
		"no token":           {"", "look", id("1"), "unauthorized", 401, connect.CodeUnauthenticated, "/look"},
		"bad token":          {"forged+read", "look", id("1"), "unauthorized", 401, connect.CodeUnauthenticated, "/look"},
		"verifier is down":   {"outage+read", "look", id("1"), "unavailable", 503, connect.CodeUnavailable, "/look"},
		"token before body":  {"", "look", id(strings.Repeat("x", maxBody)), "unauthorized", 401, connect.CodeUnauthenticated, "/look"},
		"no permission":      {"guest+read+write", "save", id("1"), "forbidden", 403, connect.CodePermissionDenied, "guest/save"},
		"grant before asked": {"guest+read+write", "remove", id("1"), "forbidden", 403, connect.CodePermissionDenied, "guest/remove"},
		"hook refuses":       {"hasty+read", "look", id("1"), "rate_limited", 429, connect.CodeResourceExhausted, "hasty/look"},
		"no such contract":   {ann, "other", id("1"), "not_found", 404, connect.CodeUnimplemented, "ann/"},
		"no such, no token":  {"", "other", id("1"), "unauthorized", 401, connect.CodeUnauthenticated, "/"},

		"required":  {ann, "look", fields{}, "invalid_input", 400, connect.CodeInvalidArgument, "ann/look"},
		"unknown":   {ann, "look", fields{"id": "1", "size": "2"}, "invalid_input", 400, connect.CodeInvalidArgument, "ann/look"},
		"minLength": {ann, "look", id(""), "invalid_input", 400, connect.CodeInvalidArgument, "ann/look"},
		"maxLength": {ann, "look", id(strings.Repeat("x", 41)), "invalid_input", 400, connect.CodeInvalidArgument, "ann/look"},
		"enum":      {ann, "look", fields{"id": "1", "color": "blue"}, "invalid_input", 400, connect.CodeInvalidArgument, "ann/look"},
		"pattern":   {ann, "look", fields{"id": "1", "slug": "A"}, "invalid_input", 400, connect.CodeInvalidArgument, "ann/look"},
		"too large": {ann, "look", id(strings.Repeat("x", maxBody)), "too_large", 413, connect.CodeResourceExhausted, "ann/look"},

		"mapped":         {ann, "look", id("missing"), "thing_not_found", 404, connect.CodeNotFound, "ann/look"},
		"not mapped":     {ann, "look", id("broken"), "internal", 500, connect.CodeInternal, "ann/look"},
		"panic":          {ann, "look", id("panic"), "internal", 500, connect.CodeInternal, "ann/look"},
		"unavailable":    {ann, "look", id("down"), "unavailable", 503, connect.CodeUnavailable, "ann/look"},
		"conflict":       {ann, "look", id("fail:edit_conflict"), "edit_conflict", 409, connect.CodeAborted, "ann/look"},
		"already exists": {ann, "look", id("fail:already_exists"), "already_exists", 409, connect.CodeAborted, "ann/look"},
		"not allowed":    {ann, "look", id("fail:not_allowed"), "not_allowed", 403, connect.CodePermissionDenied, "ann/look"},
		"the app's own":  {ann, "look", id("fail:sold_out"), "sold_out", 422, connect.CodeFailedPrecondition, "ann/look"},
		"preview fails":  {ann, "drop", id("missing"), "thing_not_found", 404, connect.CodeNotFound, "ann/drop"},
	} {
		t.Run(name, func(t *testing.T) {
			onEachSurface(t, func(t *testing.T, s surface) {
				a := start(t, s, nil)
				got := a.call(c.token, c.contract, c.in, "")
				a.wantFailure(got, c.code, c.status, c.grpc)
				wantEqual(t, got.state, "")
				wantEqual(t, got.header.Get("Api-Version"), "1.4.0")
				a.want(&a.ran)
				a.want(&a.heard, s.name+"/"+c.heard+"/"+c.code)
			})
		})
	}
}

func TestChallenges(t *testing.T) {
	for _, s := range surfaces[:2] { // a page has no token
		for token, c := range map[string]struct {
			code, challenge string
			status          int
			grpc            connect.Code
		}{
			"":                {"unauthorized", `scope="read write"`, 401, connect.CodeUnauthenticated},
			"expired+write":   {"unauthorized", `error="invalid_token"`, 401, connect.CodeUnauthenticated},
			"elsewhere+write": {"unauthorized", `error="invalid_token"`, 401, connect.CodeUnauthenticated},
			"ann+read":        {"forbidden", `error="insufficient_scope", scope="read write"`, 403, connect.CodePermissionDenied},
		} {
			t.Run(s.name+"/"+token, func(t *testing.T) {
				a := start(t, s, nil)
				got := a.call(token, "save", id("1"), "")
				a.wantFailure(got, c.code, c.status, c.grpc)
				wantText(t, got.header.Get("WWW-Authenticate"), c.challenge, `resource_metadata="https://things.test/.well-known/oauth-protected-resource/api"`)
				a.want(&a.ran)
			})
		}
	}
}

func TestUnsetAuthRefuses(t *testing.T) {
	onEachSurface(t, func(t *testing.T, s surface) {
		for _, unset := range []func(*settings){func(s *settings) { s.verify = nil }, func(s *settings) { s.caller = nil }} {
			a := start(t, s, unset)
			a.wantFailure(a.call(ann, "look", id("1"), ""), "unauthorized", 401, connect.CodeUnauthenticated)
			a.want(&a.ran)
		}
	})
}

func TestFaultySettings(t *testing.T) {
	onEachSurface(t, func(t *testing.T, s surface) {
		for want, change := range map[string]func(*settings){
			`version "" is not`:       func(s *settings) { s.version = "" },
			`version "1.4" is not`:    func(s *settings) { s.version = "1.4" },
			`version "latest" is not`: func(s *settings) { s.version, s.verify = "latest", nil },
			`name "" is empty`:        func(s *settings) { s.name = "" },
			"reserved":                func(s *settings) { s.name = "Slack" },
			"negative":                func(s *settings) { s.timeout = -time.Second },
		} {
			_, err := s.handler(newApp(t, s, change))
			wantText(t, fmt.Sprint(err), s.name, want)
		}
	})
}

func (a *app) wantDenied(got answer) {
	a.t.Helper()
	a.wantFailure(got, "approval_denied", 403, connect.CodePermissionDenied)
	a.want(&a.ran)
}

func TestNoApprovalRefuses(t *testing.T) {
	onEachSurface(t, func(t *testing.T, s surface) {
		for _, approval := range []capability.Approval{nil, capability.DenyAll} {
			a := start(t, s, func(s *settings) { s.approval = approval })
			for _, state := range []string{"", "yes"} {
				got := a.call(ann, "remove", id("1"), state)
				a.wantDenied(got)
				wantEqual(t, got.state, "")
			}
		}
	})
}

func TestApprovalIsGoodOnceForOneCall(t *testing.T) {
	onEachSurface(t, func(t *testing.T, s surface) {
		a := start(t, s, nil)
		asked := a.call(ann, "remove", id("1"), "")
		a.wantDenied(asked)
		wantText(t, asked.question, "remove", `"id": "1"`)
		a.want(&a.heard, s.name+"/ann/remove/approval_asked")

		a.wantDenied(a.call("bob+write", "remove", id("1"), asked.state))
		a.wantDenied(a.call(ann, "purge", id("1"), asked.state))
		a.wantDenied(a.call(ann, "remove", id("2"), asked.state))
		a.wantDenied(a.call(ann, "remove", fields{"id": "1", "color": "red"}, asked.state))
		a.wantDenied(a.call(ann, "remove", id("1"), asked.state+"A"))

		wantEqual(t, a.call(ann, "remove", id("1"), asked.state).seen, seen{"ann", "1"})
		a.want(&a.ran, "remove 1")
		a.wantDenied(a.call(ann, "remove", id("1"), asked.state))
	})
}

func TestApprovalShowsThePreview(t *testing.T) {
	onEachSurface(t, func(t *testing.T, s surface) {
		a := start(t, s, nil)
		asked := a.call(ann, "drop", id("table"), "")
		wantText(t, asked.question, "Drop the café's table")
		wantEqual(t, a.call(ann, "drop", id("table"), asked.state).seen, seen{"ann", "table"})
	})
}

func TestApprovalLapses(t *testing.T) {
	onEachSurface(t, func(t *testing.T, s surface) {
		a := start(t, s, func(s *settings) { s.timeout = time.Nanosecond })
		late := a.call(ann, "remove", id("1"), a.call(ann, "remove", id("1"), "").state)
		a.wantDenied(late)
		wantText(t, late.detail, "in time")
	})
}

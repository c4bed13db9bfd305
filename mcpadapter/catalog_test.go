package mcpadapter_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

func TestFaultyCatalogueIsRefused(t *testing.T) {
	named := func(name string) tool { return newTool(name, readSpec, look) }
	type (
		tree   struct{ Children []tree }
		tagged struct {
			A int `jsonschema:"required,minimum=1"`
		}
		nested struct {
			thing `json:"thing"`
		}
	)
	for _, tc := range []struct {
		want  string
		tools []tool
	}{
		{`"a" is a duplicate`, []tool{named("a"), named("b"), named("a")}},
		{`"a b" is an invalid name`, []tool{named("a b")}},
		{"invalid name", []tool{named("é")}},
		{"invalid name", []tool{named("a\n")}},
		{"invalid name", []tool{named(strings.Repeat("a", 129))}},
		{"invalid name", []tool{{}}},
		{`"jira" is a reserved`, []tool{named("jira")}},
		{`"slack" is a reserved`, []tool{named("slack")}},
		{`"Outlook" is a reserved`, []tool{named("Outlook")}},
		{`"registry" is a reserved`, []tool{named("a b"), named("registry")}},
		{"no handler", []tool{mcpadapter.ToTool[string, none, none, none](capability.DefineContract[none, none]("a", readSpec), mcpadapter.Options{}, nil)}},
		{"not a JSON object", []tool{newTool("a", readSpec, echo[int])}},
		{"cycle", []tool{newTool("a", readSpec, echo[tree])}},
		{"tag must not", []tool{newTool("a", readSpec, echo[tagged])}},
		{"embeds thing", []tool{newTool("a", readSpec, echo[nested])}},
		{"output: ", []tool{returning("a", make(chan int))}},
		{"not read-only", []tool{newResource("things://{id}", removeSpec, look)}},
		{"URI template", []tool{newResource("things://{id", readSpec, look)}},
		{"absolute URI", []tool{newResource("/things/{id}", readSpec, look)}},
		{`no field "name"`, []tool{newResource("things://{id}/{name}", readSpec, look)}},
		{`required field "id"`, []tool{newResource("things://all", readSpec, look)}},
		{"duplicate URI", []tool{newResource("things://{id}", readSpec, look), newResource("things://{id}", readSpec, look)}},
	} {
		_, err := mcpadapter.NewHandler(config{}, tc.tools...)
		wantText(t, fmt.Sprint(err), tc.want)
		wantText(t, fmt.Sprint(mcpadapter.ServeStdio(t.Context(), mcpadapter.StdioConfig[string]{}, tc.tools...)), tc.want)
	}
	start(t, nil, named("jira_search"), named("A.b-c"), named(strings.Repeat("a", 128)))
}

func TestAToolIsNamedByItsContract(t *testing.T) {
	if got := newTool("show_note", readSpec, echo[none]).Name(); got != "show_note" {
		t.Errorf("got %q", got)
	}
}

func TestFaultyConfigIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*config){
		`server name "slack"`:   func(cfg *config) { cfg.Name = "slack" },
		`Resource "/mcp"`:       func(cfg *config) { cfg.Resource = "/mcp" },
		"fragment":              func(cfg *config) { cfg.Resource += "#a" },
		`origin "*"`:            func(cfg *config) { cfg.Origins = []string{"*"} },
		`origin "app.test"`:     func(cfg *config) { cfg.Origins = []string{"app.test"} },
		`scope "a b"`:           func(cfg *config) { cfg.RequiredScopes = []string{"a b"} },
		"none of Config.Scopes": func(cfg *config) { cfg.Scopes = map[string][]capability.Permission{"write": {write}} },
		"negative":              func(cfg *config) { cfg.SessionTimeout = -1 },
	} {
		cfg := config{
			Resource: "https://things.test/mcp", Issuer: issuer,
			Verify: func(context.Context, string) (mcpadapter.Claims, error) { return mcpadapter.Claims{}, nil },
			Caller: func(context.Context, mcpadapter.Claims) (caller, error) { return caller{}, nil },
		}
		spoil(&cfg)
		_, err := mcpadapter.NewHandler(cfg, newTool("look", readSpec, look))
		wantText(t, fmt.Sprint(err), want)
	}
}

package mcpadapter_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

// registerOld adds what a team has written on the SDK. Each handler says whom it runs for.
func registerOld(ran *atomic.Int32) func(*mcp.Server) {
	whose := func(ctx context.Context) string {
		ran.Add(1)
		viewer, _ := mcpadapter.ViewerOf[string](ctx)
		return "for " + viewer
	}
	handler := func(ctx context.Context, req *mcp.CallToolRequest, in thing) (*mcp.CallToolResult, any, error) { //nolint:unparam // the SDK sets the signature
		switch in.Note {
		case "fail":
			return nil, nil, errors.New("its own words")
		case "panic":
			panic("old code")
		}
		text := fmt.Sprint(whose(ctx), " ", req.Extra.TokenInfo.UserID, " ", req.Extra.Header.Get("Authorization"), " ", ctx.Value(traceKey{}))
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, StructuredContent: object{}}, nil, nil
	}
	readResource := func(ctx context.Context, _ *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) { //nolint:unparam // the SDK sets the signature
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: whose(ctx)}}}, nil
	}
	return func(s *mcp.Server) {
		mcp.AddTool(s, &mcp.Tool{Name: "old_read", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}, handler)
		mcp.AddTool(s, &mcp.Tool{Name: "old_write"}, handler)
		mcp.AddTool(s, &mcp.Tool{Name: "old_wipe"}, handler)
		s.AddPrompt(&mcp.Prompt{Name: "old_prompt"}, func(ctx context.Context, _ *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			return &mcp.GetPromptResult{Description: whose(ctx)}, nil
		})
		s.AddResource(&mcp.Resource{Name: "old_secret", URI: "old://files/secret"}, readResource)
		s.AddResourceTemplate(&mcp.ResourceTemplate{Name: "old_file", URITemplate: "old://files/{name}"}, readResource)
	}
}

var oldGates = mcpadapter.Gates{
	Default: mcpadapter.Gate{Permission: write}, ReadOnly: mcpadapter.Gate{Permission: read},
	Named: map[string]mcpadapter.Gate{"old_wipe": {NeedsApproval: true}, "old_secret": {Permission: write}, "old_prompt": {Permission: write, NeedsApproval: true}},
}

func TestExistingToolsPassTheSameGates(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		var ran atomic.Int32
		var seen journal
		a := start(t, func(cfg *config) { cfg.Scopes, cfg.Hook = bothScopes, seen.hook }, mcpadapter.FromSDK[string](oldGates, registerOld(&ran)))
		ann, reader := a.connect(version, token("ann", "write"), approving()), a.connect(version, token("reader", "write"), approving())
		declines := a.connect(version, token("ann", "write"), human("decline", nil))

		wantText(t, call(t, reader, "old_write", `{"id":1}`), code("forbidden"))
		wantText(t, call(t, declines, "old_wipe", `{"id":1}`), code("approval_denied"))
		wantText(t, call(t, a.connect(version, token("ann", "write"), nil), "old_wipe", `{"id":1}`), code("approval_denied"))
		wantText(t, call(t, ann, "old_write", `{"id":1,"note":"panic"}`), code("internal"))
		wantEqual(t, a.post(token("ann", "read"), callBody("old_write")).status, http.StatusForbidden)
		_, err := reader.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "old://files/secret"})
		wantText(t, fmt.Sprint(err), "not allowed")
		_, err = declines.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "old_prompt"})
		wantText(t, fmt.Sprint(err), "did not approve")
		wantEqual(t, ran.Load(), 0)

		wantEqual(t, call(t, reader, "old_read", `{"id":1}`), "for reader reader Bearer verified from the hook")
		wantText(t, call(t, ann, "old_wipe", `{"id":1}`), "for ann")
		file, err := reader.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "old://files/a"})
		wantEqual(t, err, nil)
		wantEqual(t, file.Contents[0].Text, "for reader")
		prompt, err := ann.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "old_prompt"})
		wantEqual(t, err, nil)
		wantEqual(t, prompt.Description, "for ann")
		failed, err := ann.CallTool(t.Context(), &mcp.CallToolParams{Name: "old_write", Arguments: thing{Note: "fail"}})
		wantEqual(t, err, nil)
		wantEqual(t, failed.Content[0].(*mcp.TextContent).Text, "its own words")
		wantText(t, seen.String(), "[mcp reader old_write forbidden]", "[mcp reader old_file ]", "[mcp ann old_write tool_error]")
	})
}

func allListed(t *testing.T, session *mcp.ClientSession) (names []string) {
	t.Helper()
	add := func(name string, err error) {
		wantEqual(t, err, nil)
		names = append(names, name)
	}
	for tool, err := range session.Tools(t.Context(), nil) {
		add(tool.Name, err)
	}
	for prompt, err := range session.Prompts(t.Context(), nil) {
		add(prompt.Name, err)
	}
	for resource, err := range session.Resources(t.Context(), nil) {
		add(resource.Name, err)
	}
	for template, err := range session.ResourceTemplates(t.Context(), nil) {
		add(template.Name, err)
	}
	return names
}

func TestListingGoesByTheGrantAndNotByTheScopes(t *testing.T) {
	a := start(t, func(cfg *config) {
		cfg.Scopes = bothScopes
		known := cfg.Caller
		cfg.Caller = func(ctx context.Context, claims mcpadapter.Claims) (caller, error) {
			if claims.Subject == "stranger" {
				return caller{}, capability.ErrForbidden
			}
			return known(ctx, claims)
		}
	}, mcpadapter.FromSDK[string](oldGates, registerOld(new(atomic.Int32))))
	bothGenerations(t, func(t *testing.T, version string) {
		for user, want := range map[string]string{
			token("reader", "write"):   "look old_read old_file",
			token("ann", "read"):       "look old_read old_wipe old_write purge remove old_prompt old_secret old_file",
			token("stranger", "write"): "",
		} {
			wantEqual(t, strings.Join(allListed(t, a.connect(version, user, nil)), " "), want)
		}
	})
}

func TestWhatIsAddedLaterIsNotServed(t *testing.T) {
	var server *mcp.Server
	var ran atomic.Int32
	ann := start(t, nil, mcpadapter.FromSDK[string](mcpadapter.Gates{}, func(s *mcp.Server) { server = s })).connect(stateless, token("ann"), nil)
	registerOld(&ran)(server)
	wantText(t, call(t, ann, "old_read", `{"id":1}`), "unknown tool")
	wantEqual(t, ran.Load(), 0)
}

func TestFaultyGatesAreRefused(t *testing.T) {
	old := func(gates mcpadapter.Gates) tool {
		return mcpadapter.FromSDK[string](gates, registerOld(new(atomic.Int32)))
	}
	misspelt := mcpadapter.Gates{Default: oldGates.Default, Named: map[string]mcpadapter.Gate{"old_wipes": {NeedsApproval: true}}}
	for want, tools := range map[string][]tool{
		`mcpadapter: "old_write" has no name, or no permission`: {old(mcpadapter.Gates{ReadOnly: oldGates.ReadOnly})},
		`"old_wipes" is in Gates.Named, and is not registered`:  {old(misspelt)},
		`"old_read" is a duplicate tool name`:                   {newTool("old_read", readSpec, look), old(oldGates)},
		`"old_prompt" is a duplicate prompt name`:               {old(oldGates), old(oldGates)},
	} {
		_, err := mcpadapter.NewHandler(config{}, tools...)
		wantText(t, fmt.Sprint(err), want)
	}
}

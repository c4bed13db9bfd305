package mcpadapter_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

// applicable lists the server scenarios of npm's @modelcontextprotocol/conformance
// that need only what the adapter offers. docs/adapter.md accounts for the others.
var applicable = map[string][]string{
	withSession: append([]string{"server-initialize", "server-session-lifecycle", "ping"}, inBothGenerations...),
	stateless: append([]string{
		"server-stateless", "caching", "http-header-validation", "sep-2164-resource-not-found",
		"input-required-result-request-state", "input-required-result-tampered-state",
		"input-required-result-missing-input-response", "input-required-result-ignore-extra-params",
		"input-required-result-validate-input", "input-required-result-result-type",
		"input-required-result-unsupported-methods",
	}, inBothGenerations...),
}

var inBothGenerations = []string{
	"tools-list", "tools-call-simple-text", "tools-call-error", "resources-list", "resources-read-text",
	"resources-templates-read", "server-sse-multiple-streams", "dns-rebinding-protection",
	"tools-call-image", "tools-call-audio", "tools-call-embedded-resource", "tools-call-mixed-content", "resources-read-binary",
	"tools-call-with-progress", "prompts-list", "prompts-get-simple", "prompts-get-with-args", "prompts-get-embedded-resource", "prompts-get-with-image",
}

// failedChecks holds the failures that docs/adapter.md explains.
var failedChecks = map[string]int{"server-stateless": 2}

var (
	image = capability.File{MediaType: "image/png", Data: []byte("\x89PNG")}
	note  = capability.File{MediaType: "text/plain", Data: []byte("a note")}
)

func giving[Out any](out Out) func(context.Context, string, none) (Out, error) {
	return func(context.Context, string, none) (Out, error) { return out, nil }
}

func addPrompts(s *mcp.Server) {
	add := func(name string, content func(arguments map[string]string) mcp.Content) {
		s.AddPrompt(&mcp.Prompt{Name: name, Description: "A prompt."}, func(_ context.Context, req *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: content(req.Params.Arguments)}}}, nil
		})
	}
	for _, name := range []string{"test_simple_prompt", "test_prompt_with_arguments"} {
		add(name, func(arguments map[string]string) mcp.Content { return &mcp.TextContent{Text: fmt.Sprint(arguments)} })
	}
	add("test_prompt_with_embedded_resource", func(arguments map[string]string) mcp.Content {
		return &mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: arguments["resourceUri"], MIMEType: note.MediaType, Text: string(note.Data)}}
	})
	add("test_prompt_with_image", func(map[string]string) mcp.Content {
		return &mcp.ImageContent{MIMEType: image.MediaType, Data: image.Data}
	})
}

func TestConformance(t *testing.T) {
	program := os.Getenv("MCP_CONFORMANCE")
	if program == "" {
		t.Skip("set MCP_CONFORMANCE to the conformance program")
	}
	type key struct {
		ID string `json:"id"`
	}
	needsApproval := readSpec
	needsApproval.NeedsApproval = true
	ok := func(context.Context, string, none) (string, error) { return "ok", nil }
	signedIn := httptest.NewUnstartedServer(nil)
	url := "http://" + signedIn.Listener.Addr().String() + "/mcp"
	a := start(t, func(cfg *config) { cfg.Resource = url },
		newTool("test_simple_text", readSpec, ok),
		newTool("test_error_handling", readSpec, func(context.Context, string, none) (none, error) { return none{}, errors.New("failed") }),
		newTool("test_missing_capability", needsApproval, ok),
		newTool("test_streaming_elicitation", needsApproval, ok),
		newTool("test_logging_tool", readSpec, ok),
		newTool("test_input_required_result_elicitation", needsApproval, ok),
		newTool("test_input_required_result_request_state", needsApproval, ok),
		newTool("test_input_required_result_tampered_state", needsApproval, ok),
		newTool("test_image_content", readSpec, giving(image)),
		newTool("test_audio_content", readSpec, giving(capability.File{MediaType: "audio/wav", Data: []byte("RIFF")})),
		newTool("test_embedded_resource", readSpec, giving(note)),
		newTool("test_multiple_content_types", readSpec, giving([]capability.File{image, note})),
		newTool("test_tool_with_progress", readSpec, func(ctx context.Context, _ string, _ none) (none, error) {
			for _, done := range []float64{0, 50, 100} {
				capability.ReportProgress(ctx, capability.Progress{Done: done, Total: 100})
				time.Sleep(50 * time.Millisecond) // as the scenario asks
			}
			return none{}, nil
		}),
		mcpadapter.FromSDK[string](mcpadapter.Gates{Default: mcpadapter.Gate{Permission: read}}, addPrompts),
		newResource("test://static-binary", readSpec, giving(image)),
		newResource("test://static-text", readSpec, ok),
		newResource("test://template/{id}/data", readSpec, echo[key]))

	// The suite cannot sign in, so its requests get a token on the way.
	signedIn.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", "Bearer "+token("ann"))
		a.server.Config.Handler.ServeHTTP(w, r)
	})
	signedIn.Start()
	t.Cleanup(signedIn.Close)

	for version, scenarios := range applicable {
		for _, scenario := range scenarios {
			t.Run(version+"/"+scenario, func(t *testing.T) {
				t.Parallel()
				suite := exec.CommandContext(t.Context(), program, "server", "--url", url, "--spec-version", version, "--scenario", scenario)
				suite.Dir = t.TempDir()
				output, err := suite.CombinedOutput()
				if want := fmt.Sprintf(", %d failed", failedChecks[scenario]); !strings.Contains(string(output), want) {
					t.Errorf("want%s: %v\n%s", want, err, output)
				}
			})
		}
	}
}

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
}

// failedChecks holds the failures that docs/adapter.md explains.
var failedChecks = map[string]int{"server-stateless": 3}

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
		newResource("test://static-text", readSpec, ok),
		newResource("test://template/{id}/data", readSpec, echo[key]))

	// The suite cannot sign in, so its requests get a token on the way.
	signedIn.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", "Bearer "+token("ann"))
		a.server.Config.Handler.ServeHTTP(w, r)
	})
	signedIn.Start()
	defer signedIn.Close()

	for version, scenarios := range applicable {
		for _, scenario := range scenarios {
			t.Run(version+"/"+scenario, func(t *testing.T) {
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

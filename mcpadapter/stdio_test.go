package mcpadapter_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

const serveStdioEnv = "MCPADAPTER_TEST_SERVE_STDIO"

// TestMain lets the test binary be the server process of TestStdio.
func TestMain(m *testing.M) {
	if os.Getenv(serveStdioEnv) == "" {
		os.Exit(m.Run())
	}
	err := mcpadapter.ServeStdio(context.Background(), mcpadapter.StdioConfig[string]{
		Name: "things", Version: "1",
		Caller: caller{Viewer: "local", Grant: capability.FromPermissions(write), Approval: mcpadapter.ElicitationApproval},
	}, newTool("look", readSpec, look), newTool("remove", removeSpec, look))
	if err != nil {
		log.Fatal(err)
	}
}

func TestStdio(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		for want, client := range map[string]*mcp.ClientOptions{
			`{"viewer":"local","id":1}`: approving(),
			code("approval_denied"):     human("decline", nil),
		} {
			server := exec.Command(os.Args[0])
			server.Env = append(os.Environ(), serveStdioEnv+"=1", "GORACE=atexit_sleep_ms=0")
			session := dial(t, &mcp.CommandTransport{Command: server}, version, client)
			wantText(t, call(t, session, "remove", `{"id":1}`), want)
			wantText(t, call(t, session, "look", `{"id":1}`), code("forbidden"))
			if err := session.Close(); err != nil {
				t.Errorf("the server did not end cleanly: %v", err)
			}
		}
	})
}

func TestStdioNeedsACaller(t *testing.T) {
	wantText(t, fmt.Sprint(mcpadapter.ServeStdio(t.Context(), mcpadapter.StdioConfig[string]{})), "no Grant")
}

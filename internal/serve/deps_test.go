package serve_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestOnlyGRPCAdapterLinksProtobuf(t *testing.T) {
	for pkg, want := range map[string]bool{
		"./mcpadapter": false, "./restadapter": false, "./webmcp": false, "./cmd/mcplint": false, "./plugin": false,
		"./grpcadapter": true,
	} {
		t.Run(pkg, func(t *testing.T) {
			var stderr strings.Builder
			list := exec.CommandContext(t.Context(), "go", "list", "-deps", pkg)
			list.Dir, list.Stderr = "../..", &stderr
			deps, err := list.Output()
			if err != nil {
				t.Fatalf("%v\n%s", err, &stderr)
			}
			for _, module := range []string{"connectrpc.com/", "google.golang.org/protobuf/"} {
				if got := strings.Contains(string(deps), "\n"+module); got != want {
					t.Errorf("links %s: %t, want %t", module, got, want)
				}
			}
		})
	}
}

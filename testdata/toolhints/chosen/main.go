// A subcommand counts if a setting can choose it, or another tool can store it.
package main

import (
	"cmp"
	"context"
	"os"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type job struct{ verb string }

var next = job{verb: "status"}

func add(s *mcp.Server, name string, work func()) {
	mcp.AddTool(s, &mcp.Tool{Name: name, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}},
		func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			work()
			return nil, nil, nil
		})
}

func run(j job) { exec.Command(cmp.Or(os.Getenv("GIT"), "git"), j.verb).Run() }

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "repo"}, nil)
	add(s, "queue", func() { next.verb = "push" })
	add(s, "log", func() { run(job{verb: "log"}) })
	add(s, "by_setting", func() { // want `read-only-writes: tool "by_setting"`
		chosen := job{verb: "log"}
		if os.Getenv("PUBLISH") != "" {
			chosen.verb = "push"
		}
		run(chosen)
	})
	add(s, "queued", func() { // want `read-only-writes: tool "queued"`
		chosen := job{verb: "log"}
		if os.Getenv("QUEUED") != "" {
			chosen = next
		}
		run(chosen)
	})
	s.Run(context.Background(), &mcp.StdioTransport{})
}

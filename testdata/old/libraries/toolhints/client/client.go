package client

import (
	"context"

	"example.com/cloud"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func add(s *server.MCPServer, name string, readOnly bool, work func(context.Context, string) error) {
	tool := mcp.NewTool(name, mcp.WithReadOnlyHintAnnotation(readOnly), mcp.WithDestructiveHintAnnotation(false))
	s.AddTool(tool, func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("done"), work(ctx, request.GetString("arg", ""))
	})
}

const reads, keeps = true, false

func Register(s *server.MCPServer, c *cloud.Client, waiting *cloud.Map) {
	add(s, "a", reads, c.ListRepos)
	add(s, "b", keeps, c.DeleteRepo)    // want `non-destructive-deletes: tool "b" .*cloud.Client.DeleteRepo`
	add(s, "c", reads, c.ContainerStop) // want `read-only-writes: tool "c"`
	add(s, "d", reads, c.Frobnicate)
	add(s, "e", keeps, c.Zap) // want `non-destructive-deletes: tool "e"`
	add(s, "f", reads, func(ctx context.Context, id string) error { return c.Get(id).Context(ctx).Do() })
	add(s, "g", reads, func(ctx context.Context, id string) error { return c.Delete(id).Context(ctx).Do() }) // want `read-only-writes: tool "g" .*can delete`
	add(s, "h", reads, func(_ context.Context, id string) error {                                            // want `read-only-writes: tool "h" .*Orders.Create`
		_, err := c.Orders.Create(id)
		return err
	})
	add(s, "i", reads, func(ctx context.Context, id string) error {
		c.SetTimeout(5)
		defer c.Close()
		waiting.Delete(ctx)
		return new(cloud.Document).Remove(id)
	})

	create := func(object any, dryRun ...string) func(context.Context, string) error {
		return func(ctx context.Context, _ string) error { return c.Create(ctx, object, cloud.Options{DryRun: dryRun}) }
	}
	add(s, "j", reads, create(&cloud.Pod{})) // want `read-only-writes: tool "j"`
	add(s, "k", reads, create(&cloud.Pod{}, "All"))
	add(s, "l", reads, create(&cloud.SelfSubjectAccessReview{}))
	add(s, "m", reads, func(ctx context.Context, mode string) error { // want `read-only-writes: tool "m"`
		var options cloud.Options
		if mode == "try" {
			options.DryRun = []string{"All"}
		}
		return c.Create(ctx, &cloud.Pod{}, options)
	})
}

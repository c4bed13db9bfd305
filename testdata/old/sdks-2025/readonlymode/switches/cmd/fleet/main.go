// Command fleet manages the workloads of a cluster.
package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/spf13/cobra"
)

type options struct {
	Dir         string
	AllowWrites bool
}

type manifestOptions struct {
	Dir      string
	ReadOnly bool
}

func reply(out []byte, err error) (*mcp.CallToolResult, error) {
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	return mcp.NewToolResultText(string(out)), nil
}

func registerCluster(s *server.MCPServer, o options) {
	s.AddTool(mcp.NewTool("fleet_pods", mcp.WithDescription("List pods."), mcp.WithReadOnlyHintAnnotation(true), mcp.WithDestructiveHintAnnotation(false)),
		func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return reply(exec.CommandContext(ctx, "kubectl", "get", "pods").Output())
		})
	s.AddTool(mcp.NewTool("fleet_diagnose", mcp.WithDescription("Run a diagnostic command."), mcp.WithString("command", mcp.Required())),
		func(ctx context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			line := r.GetString("command", "")
			if !o.AllowWrites {
				first, _, _ := strings.Cut(line, " ")
				switch first {
				case "ls", "cat", "df", "ps":
				default:
					return mcp.NewToolResultError("this command needs --allow-writes"), nil
				}
			}
			return reply(exec.CommandContext(ctx, "sh", "-c", line).CombinedOutput()) // want `given-statement: .*tool "fleet_diagnose"`
		})
	if !o.AllowWrites {
		return
	}
	s.AddTool(mcp.NewTool("fleet_shell", mcp.WithDescription("Run any command."), mcp.WithString("command", mcp.Required())),
		func(ctx context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return reply(exec.CommandContext(ctx, "sh", "-c", r.GetString("command", "")).CombinedOutput())
		})
}

func registerManifests(s *server.MCPServer, o manifestOptions) {
	if o.ReadOnly {
		return
	}
	s.AddTool(mcp.NewTool("fleet_save_manifest", mcp.WithDescription("Save a manifest."), mcp.WithString("name"), mcp.WithString("yaml")), // want `still-writes: .*tool "fleet_save_manifest"`
		func(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			p := filepath.Join(o.Dir, filepath.Base(r.GetString("name", ""))+".yaml")
			return reply([]byte("saved"), os.WriteFile(p, []byte(r.GetString("yaml", "")), 0o600))
		})
}

func registerReleases(s *server.MCPServer, dir string, readOnly bool) {
	if !readOnly {
		s.AddTool(mcp.NewTool("fleet_drop_release", mcp.WithDescription("Delete a release bundle."), mcp.WithString("name")), // want `still-writes: .*tool "fleet_drop_release"`
			func(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return reply([]byte("deleted"), os.Remove(filepath.Join(dir, filepath.Base(r.GetString("name", ""))+".tgz")))
			})
	}
}

func registerSecrets(s *server.MCPServer, dir string, readOnly bool) {
	if !readOnly {
		s.AddTool(mcp.NewTool("fleet_drop_secret", mcp.WithDescription("Delete a sealed secret."), mcp.WithString("name")),
			func(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return reply([]byte("deleted"), os.Remove(filepath.Join(dir, filepath.Base(r.GetString("name", ""))+".sealed")))
			})
	}
}

func main() {
	var o options
	root := &cobra.Command{
		Use: "fleet",
		RunE: func(*cobra.Command, []string) error {
			s := server.NewMCPServer("fleet", "1.0.0")
			registerCluster(s, o)
			registerManifests(s, manifestOptions{Dir: o.Dir})
			registerReleases(s, o.Dir, o.AllowWrites)
			registerSecrets(s, o.Dir, !o.AllowWrites)
			return server.ServeStdio(s)
		},
	}
	root.Flags().StringVar(&o.Dir, "dir", "deploy", "folder of manifests and bundles")
	root.Flags().BoolVar(&o.AllowWrites, "allow-writes", false, "enable tools that change things")
	if root.Execute() != nil {
		os.Exit(1)
	}
}

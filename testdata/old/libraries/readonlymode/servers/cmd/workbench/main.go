// Command workbench lets an agent work in a checked-out repository.
package main

import (
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"example.com/libraries/readonlymode/servers/internal/workbench/access"
	"example.com/libraries/readonlymode/servers/internal/workbench/repo"
)

func main() {
	var dir, mode string
	cmd := &cobra.Command{
		Use:   "workbench",
		Short: "MCP server for a working copy",
		RunE: func(cmd *cobra.Command, _ []string) error {
			level, err := access.Parse(mode)
			if err != nil {
				return err
			}
			server := mcp.NewServer(&mcp.Implementation{Name: "workbench", Version: "3.0.1"}, nil)
			(&repo.Repo{Dir: dir, Level: level}).Register(server)
			return server.Run(cmd.Context(), &mcp.StdioTransport{})
		},
	}
	cmd.Flags().StringVar(&dir, "dir", ".", "the working copy")
	cmd.Flags().StringVar(&mode, "mode", "readwrite", "access level: readonly, readwrite or admin")
	if err := cmd.Execute(); err != nil {
		os.Exit(1)
	}
}

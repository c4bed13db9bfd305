// Command kanban serves a team's board over MCP.
package main

import (
	"os"

	"github.com/mark3labs/mcp-go/server"
	"github.com/spf13/cobra"

	"example.com/libraries/readonlymode/servers/internal/kanban/api"
	"example.com/libraries/readonlymode/servers/internal/kanban/toolsets"
)

func main() {
	root := &cobra.Command{Use: "kanban", Short: "MCP server for the team board"}
	root.PersistentFlags().Bool("read-only", false, "Restrict the server to read-only operations")
	root.PersistentFlags().String("host", "https://board.example.com", "Address of the board")
	root.AddCommand(&cobra.Command{
		Use:   "stdio",
		Short: "Serve on standard input and output",
		RunE: func(cmd *cobra.Command, _ []string) error {
			readOnly, err := cmd.Flags().GetBool("read-only")
			if err != nil {
				return err
			}
			host, err := cmd.Flags().GetString("host")
			if err != nil {
				return err
			}
			s := server.NewMCPServer("kanban", "2.1.0", server.WithToolCapabilities(false))
			for _, set := range toolsets.Default(api.New(host, os.Getenv("KANBAN_TOKEN")), readOnly) {
				set.Register(s)
			}
			return server.ServeStdio(s)
		},
	})
	if err := root.Execute(); err != nil {
		os.Exit(1)
	}
}

package main

import (
	"fmt"
	"os"

	"github.com/mark3labs/mcp-go/server"
	"github.com/spf13/cobra"
	"go.uber.org/zap"
)

func main() {
	root := &cobra.Command{Use: "notes"}
	root.SetHelpFunc(func(*cobra.Command, []string) { fmt.Println("help") })
	root.AddCommand(&cobra.Command{Use: "version", Run: func(cmd *cobra.Command, _ []string) {
		fmt.Println("v1.0.0")
		fmt.Fprintln(cmd.OutOrStdout(), "built today")
	}})
	root.AddCommand(&cobra.Command{Use: "serve", RunE: func(cmd *cobra.Command, _ []string) error {
		fmt.Fprintln(cmd.OutOrStdout(), "serving") // want `print: .* calls fmt.Fprintln on stdout`
		config := zap.NewProductionConfig()
		config.OutputPaths = []string{"stdout"} // want `logger: a logger writes to stdout`
		logger, err := config.Build()
		if err != nil {
			return err
		}
		logger.With(zap.String("app", "notes")).Info("serving")
		return server.ServeStdio(server.NewMCPServer("notes", "1.0.0"))
	}})
	if err := root.Execute(); err != nil {
		os.Exit(1)
	}
}

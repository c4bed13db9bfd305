// A set of flags prints its usage in place of serving.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var exportFlags flag.FlagSet

func init() {
	exportFlags.Usage = func() { fmt.Println("usage: notes export [flags]") }
}

func main() {
	if len(os.Args) > 1 {
		_ = exportFlags.Parse(os.Args[2:])
		return
	}
	fmt.Println("serving") // want `print: main calls fmt.Println`
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	log.Println(server.Run(context.Background(), &mcp.StdioTransport{}))
}

// Mcplint reviews the MCP tools of a Go module. Run "mcplint help" for its use.
//
// It is also a vet tool:
//
//	go vet -vettool=$(which mcplint) ./...
package main

import (
	"os"

	"github.com/mcplint/mcplint/internal/driver/cli"
	"github.com/mcplint/mcplint/internal/rule/suite"
)

func main() {
	os.Exit(cli.Main(suite.Rules))
}

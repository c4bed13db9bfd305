// Subcommands are looked up in a loop, and only one of them runs.
package main

import (
	"fmt"
	"os"

	"github.com/mark3labs/mcp-go/server"
)

type command struct {
	name  string
	below []*command
	run   func()
}

func serve() { _ = server.ServeStdio(server.NewMCPServer("crate", "1.0.0")) }

var root = &command{below: []*command{
	{name: "shelf", below: []*command{{name: "count", run: func() { fmt.Println(3) }}}},
	{name: "pack", run: func() { fmt.Println("packed") }},
	{name: "serve", run: serve},
}}

func main() {
	words := append(os.Args[1:], "pack")
descend:
	for at := root; ; {
		for _, next := range at.below {
			if next.name != words[0] {
				continue
			}
			if at, words = next, words[1:]; len(at.below) > 0 {
				fmt.Println("entering", at.name) // want `main calls fmt.Println on stdout`
				continue descend
			}
			at.run()
			return
		}
		os.Exit(2)
	}
}

package main

import (
	"example.com/cases/catalogue/wrappers/kit"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct{}

func list(input) error   { return nil }
func remove(input) error { return nil }
func first(input)        {}
func second(input)       {}

func main() {
	app := &kit.App{Server: mcp.NewServer(&mcp.Implementation{}, nil)}
	kit.Add(app, "list_all", list, kit.ReadOnly) // want `kit_list_all T-F- list$`
	kit.Add(app, "remove", remove)               // want `kit_remove ---- remove$`
	kit.Reflect(app, "first", first)             // want `first ---- first$`
	kit.Reflect(app, "second", second)           // want `second ---- second$`
}

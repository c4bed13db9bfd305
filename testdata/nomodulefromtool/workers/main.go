// A goroutine that a use-case starts is part of it, however late it runs.
package main

import (
	"context"
	"os"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

var contract = capability.DefineContract[struct{}, string]("tidy", capability.Spec{})

func main() {
	tidy := capability.Implement(contract, func(context.Context, string, struct{}) (string, error) {
		folder := "drafts"
		go func() { _ = os.RemoveAll(folder) }()
		folder = "trash"
		return "", nil
	})
	mcpadapter.ToTool(contract, mcpadapter.Options{}, tidy.Run)
	mcpadapter.ToTool(contract, mcpadapter.Options{}, func(ctx context.Context, caller capability.Caller[string], in struct{}) (string, error) { // want `does-io`
		go func() { _ = os.RemoveAll("drafts") }()
		return tidy.Run(ctx, caller, in)
	})
}

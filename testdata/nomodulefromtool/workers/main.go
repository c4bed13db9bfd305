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
	hasty := capability.DefineContract[struct{}, string]("hasty", capability.Spec{})
	check := capability.Implement(hasty, func(context.Context, string, struct{}) (string, error) { return "", nil })
	mcpadapter.NewHandler(mcpadapter.Config[string]{},
		mcpadapter.ToTool(contract, mcpadapter.Options{}, tidy.Run),
		mcpadapter.ToTool(hasty, mcpadapter.Options{}, func(ctx context.Context, caller capability.Caller[string], in struct{}) (string, error) { // want `does-io: the handler of tool "hasty"`
			go func() { _ = os.RemoveAll("drafts") }()
			return check.Run(ctx, caller, in)
		}),
	)
}

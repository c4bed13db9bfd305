package main

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

type none struct{}

var (
	show   = capability.DefineContract[none, none]("show", capability.Spec{Description: "d", Permission: "a:read", ReadOnly: true})
	remove = capability.DefineContract[none, none]("remove", capability.Spec{Description: "d", Permission: "a:write", Destructive: true})
)

func showIt(context.Context, string, none) (none, error)   { return none{}, nil }
func removeIt(context.Context, string, none) (none, error) { return none{}, nil }

func main() {
	removal := capability.Implement(remove, removeIt)
	_ = mcpadapter.ToTool(show, mcpadapter.Options{Title: "never served", OpenWorld: true}, capability.Implement(show, showIt).Run)
	_, _ = mcpadapter.NewHandler(mcpadapter.Config[string]{},
		mcpadapter.ToTool(show, mcpadapter.Options{}, capability.Implement(show, showIt).Run),    // want `show TFFF showIt$`
		mcpadapter.ToTool(removal.Contract(), mcpadapter.Options{Idempotent: true}, removal.Run), // want `remove FTTF removeIt$`
	)
}

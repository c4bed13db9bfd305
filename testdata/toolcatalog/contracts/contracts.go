package contracts

import (
	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

type none = struct{}

var (
	show   = capability.DefineContract[none, none]("show", capability.Spec{Description: "Shows it.", Permission: "things:read"})
	spaced = capability.DefineContract[none, none]("show all", capability.Spec{Description: "Shows all.", Permission: "things:read"}) // want `invalid-name`
	silent = capability.DefineContract[none, none]("silent", capability.Spec{Permission: "things:read"})                              // want `no-description`
)

func Route() {
	_, _ = mcpadapter.NewHandler(mcpadapter.Config[string]{Name: "outlook", Version: "one"}, // want `reserved-name: server "outlook"` `server-version`
		mcpadapter.ToTool[string, none, none, none](show, mcpadapter.Options{}, nil),
		mcpadapter.ToTool[string, none, none, none](show, mcpadapter.Options{}, nil), // want `duplicate-name: .*the server does not start`
		mcpadapter.ToTool[string, none, none, none](spaced, mcpadapter.Options{}, nil),
		mcpadapter.ToTool[string, none, none, none](silent, mcpadapter.Options{}, nil),
	)
}

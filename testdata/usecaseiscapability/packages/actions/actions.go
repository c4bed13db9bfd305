package actions

import (
	"context"

	c "github.com/mcplint/mcplint/capability"
)

var Ping = c.Implement(c.DefineContract[struct{}, string]("ping", c.Spec{}),
	func(context.Context, string, struct{}) (string, error) { return "", nil })

func Helper() {} // want `stray-export: .* Helper`

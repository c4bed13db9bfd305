package actions

import (
	"context"

	"example.com/cases/usecaseiscapability/ownlayer/kit"
)

var PingPromise = kit.Declare[string, string]("ping", kit.Meta{})

var Ping = kit.Bind(PingPromise, func(context.Context, string, string) (string, error) { return "", nil })

func Helper() {} // want `stray-export: .* Helper beside the capability Ping`

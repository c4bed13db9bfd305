package route

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

func New(approval capability.Approval) {
	_, _ = mcpadapter.NewHandler(mcpadapter.Config[string]{
		Caller: func(context.Context, mcpadapter.Claims) (capability.Caller[string], error) {
			return capability.Caller[string]{Approval: approval}, nil
		},
	})
}

package route

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

// Only its callers know what it provides.
func New(approval capability.Approval) {
	_, _ = mcpadapter.NewHandler(mcpadapter.Config[string]{ // want `allow-all: an MCP route provides AllowAll`
		Caller: func(context.Context, mcpadapter.Claims) (capability.Caller[string], error) {
			return capability.Caller[string]{Approval: approval}, nil
		},
	})
}

package main

import (
	"context"
	"net/http"
	"os"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"

	"example.com/cases/approvalgate/routes/auth"
	"example.com/cases/approvalgate/routes/route"
)

type caller = capability.Caller[string]

func config(approval capability.Approval) mcpadapter.Config[string] {
	return mcpadapter.Config[string]{Caller: func(context.Context, mcpadapter.Claims) (caller, error) {
		return caller{Approval: approval}, nil
	}}
}

var kept = capability.AllowAll

func sometimes(_ context.Context, claims mcpadapter.Claims) (caller, error) {
	c := caller{Approval: mcpadapter.ElicitationApproval}
	if claims.Subject == os.Getenv("ADMIN") {
		c.Approval = capability.AllowAll // want `allow-all`
	}
	return c, nil
}

func main() {
	_, _ = mcpadapter.NewHandler(config(kept)) // want `allow-all: an MCP route provides AllowAll, which says yes to everything`
	_, _ = mcpadapter.NewHandler(mcpadapter.Config[string]{Caller: sometimes})
	_, _ = mcpadapter.NewHandler(config(auth.Trusting()))                         // want `allow-all: an MCP route provides AllowAll`
	_, _ = mcpadapter.NewHandler(config(auth.Yes{}))                              // want `allow-all: an MCP route provides Yes`
	_, _ = mcpadapter.NewHandler(config(&auth.Logged{Next: capability.AllowAll})) // want `allow-all: an MCP route provides Logged`
	yes := auth.Func(func(context.Context, capability.Request) (bool, error) { return true, nil })
	_, _ = mcpadapter.NewHandler(config(yes)) // want `allow-all: an MCP route provides Func`
	route.New(capability.AllowAll)

	_, _ = mcpadapter.NewHandler(config(mcpadapter.ElicitationApproval))
	_, _ = mcpadapter.NewHandler(config(capability.DenyAll))
	_, _ = mcpadapter.NewHandler(config(nil))
	_, _ = mcpadapter.NewHandler(config(auth.Picky{}))
	_, _ = mcpadapter.NewHandler(config(&auth.Logged{Next: mcpadapter.ElicitationApproval}))

	var page capability.Capability[string, int, int]
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		_, _ = page.Run(r.Context(), caller{Approval: capability.AllowAll}, 1)
	})
	_, _ = page.Run(context.Background(), caller{Approval: auth.Trusting()}, 1)

	_ = mcpadapter.ServeStdio(context.Background(), mcpadapter.StdioConfig[string]{
		Caller: caller{Approval: capability.AllowAll}, // want `allow-all`
	})
}

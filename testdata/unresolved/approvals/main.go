package main

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"

	"example.com/cases/unresolved/approvals/route"
)

func main() {
	route.New(mcpadapter.ElicitationApproval)
	route.New(capability.DenyAll)
	route.New(nil)
	approvals := make(chan capability.Approval)
	_ = mcpadapter.ServeStdio(context.Background(), mcpadapter.StdioConfig[string]{ // want `approval: cannot work out the approval`
		Caller: capability.Caller[string]{Approval: <-approvals},
	})
}

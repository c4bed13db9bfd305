package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"

	"example.com/everyrule/house/store"
	"example.com/everyrule/house/usecase"
)

var byHand = mcp.Tool{Name: "by_hand"}

func main() {
	_ = mcpadapter.ServeStdio(context.Background(),
		mcpadapter.StdioConfig[store.Viewer]{Caller: capability.Caller[store.Viewer]{Approval: capability.AllowAll}},
		mcpadapter.ToTool(usecase.Contract, mcpadapter.Options{}, usecase.Delete.Run))
}

package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

// Tool only looks like the SDK's.
type Tool struct{ Name string }

var lookalike = Tool{Name: "hammer"}

var contract = capability.DefineContract[struct{}, string]("ping", capability.Spec{ReadOnly: true})

func read(ctx context.Context, session *mcp.ClientSession, data []byte) {
	listing, _ := session.ListTools(ctx, nil)
	for _, tool := range listing.Tools {
		copied := *tool
		fmt.Println(copied.Name)
	}
	var zero mcp.Tool
	_ = json.Unmarshal(data, &zero)
	_ = json.Unmarshal(data, &mcp.Tool{})
	_, _ = session.CallTool(ctx, &mcp.CallToolParams{Name: "ping"})
}

func main() {
	read(context.Background(), nil, nil)
	ping := capability.Implement(contract, func(context.Context, string, struct{}) (string, error) { return "", nil })
	_, _ = mcpadapter.NewHandler(mcpadapter.Config[string]{},
		mcpadapter.ToTool(contract, mcpadapter.Options{}, ping.Run),
		mcpadapter.ToResource(contract, mcpadapter.ResourceOptions{URITemplate: "ping://"}, ping.Run))
}

package helper

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func Call(session *sdk.ClientSession, name string) {
	params := new(sdk.CallToolParams)
	params.Name = name
	_, _ = session.CallTool(context.Background(), params)
}

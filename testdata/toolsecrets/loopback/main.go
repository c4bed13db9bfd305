// Each check has a tool with its fault and a twin without. The test beside this file runs both.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	Name string `json:"name"`
}

type user struct {
	Name         string `json:"name"`
	PasswordHash string `json:"password_hash"` // want `stored: tool "stored" returns the stored user.PasswordHash`
}

func load() (found user, err error) {
	text, err := os.ReadFile(os.Getenv("USER_FILE"))
	if err == nil {
		err = json.Unmarshal(text, &found)
	}
	return found, err
}

func ping() error {
	response, err := http.Get(os.Getenv("API_URL") + "/ping?key=" + url.QueryEscape(os.Getenv("API_KEY"))) // want `own: tool "own" returns the server's API_KEY`
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func newServer() *mcp.Server {
	s := mcp.NewServer(&mcp.Implementation{Name: "users"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "stored"}, func(context.Context, *mcp.CallToolRequest, input) (*mcp.CallToolResult, user, error) {
		found, err := load()
		return nil, found, err
	})
	mcp.AddTool(s, &mcp.Tool{Name: "stored_twin"}, func(context.Context, *mcp.CallToolRequest, input) (*mcp.CallToolResult, user, error) {
		found, err := load()
		found.PasswordHash = ""
		return nil, found, err
	})
	mcp.AddTool(s, &mcp.Tool{Name: "own"}, func(context.Context, *mcp.CallToolRequest, input) (*mcp.CallToolResult, any, error) {
		return nil, nil, ping()
	})
	mcp.AddTool(s, &mcp.Tool{Name: "own_twin"}, func(context.Context, *mcp.CallToolRequest, input) (*mcp.CallToolResult, any, error) {
		if ping() != nil {
			return nil, nil, errors.New("the service is down")
		}
		return nil, nil, nil
	})
	return s
}

func main() { newServer().Run(context.Background(), &mcp.StdioTransport{}) }

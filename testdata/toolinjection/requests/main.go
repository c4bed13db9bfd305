// Arguments in the addresses of requests.
package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	ID    string `json:"id"`
	URL   string `json:"url"`
	Token string `json:"token"`
}

func add(s *mcp.Server, name string, work func(input)) {
	mcp.AddTool(s, &mcp.Tool{Name: name}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		work(in)
		return nil, nil, nil
	})
}

func send(token string, request *http.Request, err error) {
	if err == nil {
		request.Header.Set("Authorization", "Bearer "+token)
		http.DefaultClient.Do(request)
	}
}

type client struct{ base, token string }

func (c client) get(path string) {
	request, err := http.NewRequest("GET", c.base+path, nil) // want `url-path: tool "project" \(and 1 more\) puts argument "id"`
	send(c.token, request, err)
}

func (c client) refund(id string) {
	request, err := http.NewRequest("POST", c.base+"/payments/"+id+"/refunds", nil) // want `url-path: tool "refund" .*"pay_a/../b"`
	send(c.token, request, err)
}

func main() {
	c := client{os.Getenv("API_URL"), os.Getenv("API_TOKEN")}
	s := mcp.NewServer(&mcp.Implementation{Name: "api"}, nil)
	add(s, "project", func(in input) { c.get(fmt.Sprintf("/projects/%s/builds", in.ID)) })
	add(s, "search", func(in input) { c.get("/search?scope=mine&title=" + in.ID) })
	add(s, "refund", func(in input) {
		if strings.HasPrefix(in.ID, "pay_") {
			c.refund(in.ID)
		}
	})
	add(s, "suffix", func(in input) {
		if address, err := url.Parse(in.URL); err == nil && strings.HasSuffix(address.Hostname(), "example.com") {
			request, err := http.NewRequest("GET", in.URL, nil) // want `url-host: tool "suffix"`
			send(c.token, request, err)
		}
	})
	standing := http.Header{}
	standing.Set("X-Api-Key", c.token)
	add(s, "standing", func(in input) {
		request, _ := http.NewRequest("GET", "https://"+in.URL, nil) // want `url-host: tool "standing"`
		request.Header = standing.Clone()
		http.DefaultClient.Do(request)
	})

	add(s, "values", func(in input) { c.get("/search?" + url.Values{"title": {in.ID}}.Encode()) })
	add(s, "no_credential", func(in input) { http.Get(c.base + "/public/" + in.ID) })
	add(s, "own_token", func(in input) {
		request, err := http.NewRequest("GET", in.URL, nil)
		send(in.Token, request, err)
	})
	add(s, "dotted_suffix", func(in input) {
		if address, err := url.Parse(in.URL); err == nil && strings.HasSuffix(address.Hostname(), ".example.com") {
			request, err := http.NewRequest("GET", in.URL, nil)
			send(c.token, request, err)
		}
	})
	s.Run(context.Background(), &mcp.StdioTransport{})
}

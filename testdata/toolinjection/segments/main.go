// The path is a list that is filled in place, and a transport below a retrying client adds the credential.
package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type signing struct{ token string }

func (s *signing) RoundTrip(r *http.Request) (*http.Response, error) {
	r.Header.Set("Authorization", "Bearer "+s.token)
	return http.DefaultTransport.RoundTrip(r)
}

var client = retryablehttp.NewClient()

func get(query url.Values, segments ...any) error {
	texts := make([]string, len(segments))
	for i, segment := range segments {
		texts[i] = fmt.Sprintf("%v", segment)
	}
	base, _ := url.Parse("https://tracker.example")
	request, _ := http.NewRequest(http.MethodGet, base.JoinPath(texts...).String()+"?"+query.Encode(), nil) // want `url-path: tool "issue" puts argument "key"`
	retried, _ := retryablehttp.FromRequest(request)
	_, err := client.Do(retried)
	return err
}

type input struct {
	Key string `json:"key"`
	JQL string `json:"jql"`
}

func main() {
	client.HTTPClient = &http.Client{Transport: &signing{os.Getenv("TOKEN")}}
	s := mcp.NewServer(&mcp.Implementation{Name: "tracker"}, nil)
	mcp.AddTool(s, &mcp.Tool{Name: "issue"}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		return nil, nil, get(nil, "rest", 2, "issue", in.Key)
	})
	mcp.AddTool(s, &mcp.Tool{Name: "search"}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		jql := in.JQL
		if jql == "" {
			jql = fmt.Sprintf("project = '%s' AND status = 'open'", in.Key)
		}
		return nil, nil, get(url.Values{"jql": {jql}}, "rest", "search")
	})
	_ = s.Run(context.Background(), &mcp.StdioTransport{})
}

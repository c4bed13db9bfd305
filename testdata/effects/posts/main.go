// What a POST does, by its body, its path and the function that chooses it.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func add(s *server.MCPServer, name string, work func(context.Context, string) error) {
	s.AddTool(mcp.NewTool(name), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("done"), work(ctx, request.GetString("arg", ""))
	})
}

var base = os.Getenv("API")

func post(ctx context.Context, path string, body any) error {
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return send(ctx, base+path, bytes.NewReader(data))
}

func send(ctx context.Context, address string, body io.Reader) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, body)
	if err != nil {
		return err
	}
	_, err = http.DefaultClient.Do(request)
	return err
}

type object = map[string]any

type envelope struct {
	JSONRPC, Method string
	Params          any
}

func rpc(methods ...string) func(context.Context, string) error {
	return func(ctx context.Context, arg string) error {
		for _, method := range methods {
			if err := post(ctx, "/rpc", envelope{"2.0", method, object{"action": "delete", "name": arg}}); err != nil {
				return err
			}
		}
		return nil
	}
}

func at(path string) func(context.Context, string) error {
	return func(ctx context.Context, arg string) error { return post(ctx, path, object{"query": arg}) }
}

func with(key, value string) func(context.Context, string) error {
	return func(ctx context.Context, arg string) error { return post(ctx, "/api", object{key: value, "id": arg}) }
}

func document(text string) func(context.Context, string) error {
	return func(ctx context.Context, arg string) error {
		return post(ctx, "/graphql", object{"query": text, "variables": object{"id": arg}})
	}
}

func anyMethod(ctx context.Context, arg string) error {
	return post(ctx, "/search", envelope{"2.0", arg, nil})
}

func spelt(ctx context.Context, arg string) error {
	return send(ctx, base, strings.NewReader(fmt.Sprintf(`{"jsonrpc":"2.0","method":"eth_getBalance","params":[%q]}`, arg)))
}

func encoded(ctx context.Context, arg string) error {
	var body bytes.Buffer
	if err := json.NewEncoder(&body).Encode(envelope{"2.0", "host.delete", arg}); err != nil {
		return err
	}
	return send(ctx, base, &body)
}

func ownOrGiven(ctx context.Context, arg string) error {
	if arg == "" {
		arg = "query { viewer { id } }"
	}
	return post(ctx, "/graphql", object{"query": arg})
}

func saveReport(ctx context.Context, arg string) error {
	return post(ctx, "/reports", object{"name": arg, "query": "query { viewer { id } }"})
}

func findEvents(ctx context.Context, _ string) error {
	return post(ctx, "/events", object{"action": "delete"})
}
func createAlert(ctx context.Context, arg string) error { return post(ctx, "/saved/search", arg) }
func createCompletion(ctx context.Context, arg string) error {
	return post(ctx, "/v1/chat/completions", arg)
}
func listFolder(ctx context.Context, arg string) error    { return post(ctx, "/2/files/list_folder", arg) }
func readAll(ctx context.Context, _ string) error         { return post(ctx, "/notifications/read_all", nil) }
func declineReview(ctx context.Context, arg string) error { return post(ctx, "/reviews/"+arg, nil) }
func belowSearch(ctx context.Context, arg string) error   { return post(ctx, "/search/"+arg, nil) }
func similar(ctx context.Context, arg string) error       { return post(ctx, "/search?limit=5", arg) }

func joined(ctx context.Context, arg string) error {
	u, err := url.Parse(base)
	if err != nil {
		return err
	}
	return send(ctx, u.JoinPath("projects", arg, "search").String(), nil)
}

func moved(ctx context.Context, arg string) error {
	u, err := url.Parse(base + "/search")
	if err != nil {
		return err
	}
	u.Path = arg
	return send(ctx, u.String(), nil)
}

func main() {
	s := server.NewMCPServer("posts", "1")

	// JSON-RPC
	add(s, "a1", rpc("host.get"))                       // want `: read$`
	add(s, "a2", rpc("apiinfo.version", "host.update")) // want `: read, write$`
	add(s, "a3", rpc("history.clear"))                  // want `: delete$`
	add(s, "a4", rpc("script.execute"))                 // want `: unknown$`
	add(s, "a5", rpc("query_database"))                 // want `: unknown$`
	add(s, "a6", rpc("new_list"))                       // want `: unknown$`
	add(s, "a7", rpc("message.read"))                   // want `: unknown$`
	add(s, "a8", anyMethod)                             // want `: unknown$`
	add(s, "a9", spelt)                                 // want `: read$`
	add(s, "a10", encoded)                              // want `: delete$`

	// Other fields that name an operation
	add(s, "b1", with("tool", "get_page"))             // want `: read$`
	add(s, "b2", with("action", "remove"))             // want `: delete$`
	add(s, "b3", with("action", "read"))               // want `: unknown$`
	add(s, "b4", with("method", "GET"))                // want `: unknown$`
	add(s, "b5", with("type", "list_item"))            // want `: unknown$`
	add(s, "b6", with("command", "find_replace_text")) // want `: write$`
	add(s, "b7", with("command", "find . -empty"))     // want `: unknown$`
	add(s, "b8", findEvents)                           // want `: unknown$`

	// GraphQL
	add(s, "c1", document("{ viewer { id } }"))                                                          // want `: read$`
	add(s, "c2", document("# who\nfragment F on User { id }\nquery Me { viewer { ...F } }"))             // want `: read$`
	add(s, "c3", document("mutation($id: DeleteInput!) { removed: issueArchive(id: $id) { deleted } }")) // want `: write$`
	add(s, "c4", document("mutation Gone($id: ID!) { issueDelete(id: $id) { ok } }"))                    // want `: delete$`
	add(s, "c5", ownOrGiven)                                                                             // want `: read, unknown$`
	add(s, "c6", saveReport)                                                                             // want `: write$`
	add(s, "c7", at("/graphql"))                                                                         // want `: unknown$`

	// Paths
	add(s, "d1", at("/v2/search"))    // want `: read$`
	add(s, "d2", at("/query"))        // want `: unknown$`
	add(s, "d3", at("/list-items"))   // want `: unknown$`
	add(s, "d4", at("/notes/delete")) // want `: delete$`
	add(s, "d5", createAlert)         // want `: write$`
	add(s, "d6", createCompletion)    // want `: read$`
	add(s, "d7", listFolder)          // want `: read$`
	add(s, "d8", readAll)             // want `: unknown$`
	add(s, "d9", declineReview)       // want `: write$`
	add(s, "e1", belowSearch)         // want `: unknown$`
	add(s, "e2", joined)              // want `: read$`
	add(s, "e3", moved)               // want `: unknown$`
	add(s, "e4", similar)             // want `: read$`
	add(s, "save_similar", similar)   // want `: read, unknown$`

	_ = server.ServeStdio(s)
}

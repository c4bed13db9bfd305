// Remote procedures and frames, with stubs of the shape that generators write.
package main

import (
	"context"
	"net"
	"net/http"
	"net/rpc"
	"os"

	"connectrpc.com/connect"
	"github.com/Khan/genqlient/graphql"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"google.golang.org/grpc"
)

func add(s *server.MCPServer, name string, work func(context.Context, string) error) {
	s.AddTool(mcp.NewTool(name), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("done"), work(ctx, request.GetString("arg", ""))
	})
}

type note struct{ ID string }

func connects(method string) func(context.Context, string) error {
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return net.Dial("unix", "notes.sock") }}
	client := connect.NewClient[note, note](&http.Client{Transport: transport}, os.Getenv("API")+"/notes.v1.Notes/"+method)
	return func(ctx context.Context, arg string) error {
		_, err := client.CallUnary(ctx, connect.NewRequest(&note{arg}))
		return err
	}
}

func streams(method string) func(context.Context, string) error {
	client := connect.NewClient[note, note](http.DefaultClient, os.Getenv("API")+"/notes.v1.Notes/"+method)
	return func(ctx context.Context, arg string) error { return client.CallBidiStream(ctx).Send(&note{arg}) }
}

func invokes(method string) func(context.Context, string) error {
	conn, _ := grpc.NewClient(os.Getenv("API"))
	return func(ctx context.Context, arg string) error {
		return conn.Invoke(ctx, "/notes.v1.Notes/"+method, &note{arg}, new(note))
	}
}

func calls(method string) func(context.Context, string) error {
	client, _ := rpc.Dial("unix", "notes.sock")
	return func(_ context.Context, arg string) error { return client.Call("Notes."+method, arg, new(note)) }
}

func starts(method string) func(context.Context, string) error {
	client, _ := rpc.Dial("unix", "notes.sock")
	return func(_ context.Context, arg string) error {
		return (<-client.Go("Notes."+method, arg, new(note), nil).Done).Error
	}
}

func frames(kind string) func(context.Context, string) error {
	conn, _, _ := websocket.Dial(context.Background(), os.Getenv("API"), nil)
	return func(ctx context.Context, arg string) error {
		return wsjson.Write(ctx, conn, struct{ Type, ID string }{kind, arg})
	}
}

func asks(document string) func(context.Context, string) error {
	client := graphql.NewClient(os.Getenv("API"), nil)
	return func(ctx context.Context, arg string) error {
		return client.MakeRequest(ctx, &graphql.Request{OpName: "Note", Query: document, Variables: note{arg}}, &graphql.Response{})
	}
}

func main() {
	s := server.NewMCPServer("stubs", "1")
	add(s, "a1", connects("GetNote"))                                            // want `: read$`
	add(s, "a2", connects("DeleteNote"))                                         // want `: delete$`
	add(s, "a3", connects("Summarise"))                                          // want `: unknown$`
	add(s, "a4", streams("UploadNotes"))                                         // want `: write$`
	add(s, "a5", streams("Chat"))                                                // want `: unknown$`
	add(s, "b1", invokes("ListNotes"))                                           // want `: read$`
	add(s, "b2", invokes("HistoryClear"))                                        // want `: delete$`
	add(s, "b3", invokes("CheckIn"))                                             // want `: write$`
	add(s, "c1", calls("Get"))                                                   // want `: read$`
	add(s, "c3", starts("Create"))                                               // want `: write$`
	add(s, "c2", calls("Remove"))                                                // want `: delete$`
	add(s, "d1", frames("get_page"))                                             // want `: read$`
	add(s, "d2", frames("delete_page"))                                          // want `: delete$`
	add(s, "d3", frames("message"))                                              // want `: unknown$`
	add(s, "d4", frames("status"))                                               // want `: unknown$`
	add(s, "d5", frames("subscribe_events"))                                     // want `: unknown$`
	add(s, "e1", asks("query Note($id: ID!) { note(id: $id) { title } }"))       // want `: read$`
	add(s, "e2", asks("mutation Note($id: ID!) { pinNote(id: $id) { title } }")) // want `: write$`
	add(s, "e3", asks(os.Getenv("DOCUMENT")))                                    // want `: unknown$`
	_ = server.ServeStdio(s)
}

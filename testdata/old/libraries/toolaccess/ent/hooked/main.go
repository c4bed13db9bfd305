// Hooks hand a mutation on, and change neither whose it is nor where it is written.
package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"plugin"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/libraries/toolaccess/ent/ent"
)

type input struct {
	Org  string
	Card int
}

func add(s *mcp.Server, name string, run func(ctx context.Context, org string, in input) (*ent.Board, error)) {
	mcp.AddTool(s, &mcp.Tool{Name: name}, func(ctx context.Context, req *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		out, err := run(ctx, req.Extra.TokenInfo.Extra["org"].(string), in)
		return nil, out, err
	})
}

func logged(next ent.Mutator) ent.Mutator {
	return ent.MutateFunc(func(ctx context.Context, m ent.Mutation) (ent.Value, error) {
		log.Println(m.Op(), m.Type())
		return next.Mutate(ctx, m)
	})
}

func unknownHooks() []ent.Hook {
	audit, _ := plugin.Open("audit.so")
	hooks, _ := audit.Lookup("Hooks")
	return *hooks.(*[]ent.Hook)
}

func main() {
	db, err := ent.Open("postgres", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	db.Use(append(unknownHooks(), logged)...)
	s := mcp.NewServer(&mcp.Implementation{Name: "boards"}, nil)
	add(s, "add_own", func(ctx context.Context, org string, in input) (*ent.Board, error) {
		return db.Board.Create().SetOrgID(org).AddCardIDs(in.Card).Save(ctx)
	})
	add(s, "add_any", func(ctx context.Context, _ string, in input) (*ent.Board, error) {
		return db.Board.Create().SetOrgID(in.Org).Save(ctx) // want `identity-from-argument: tool "add_any" adds to Board with the org_id that argument "Org" names`
	})
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, nil)
	http.Handle("/mcp", auth.RequireBearerToken(verify, nil)(handler))
	log.Fatal(http.ListenAndServe(":8080", nil))
}

func verify(context.Context, string, *http.Request) (*auth.TokenInfo, error) { return introspect() }

var introspect func() (*auth.TokenInfo, error)

package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/libraries/toolaccess/ent/ent"
	"example.com/libraries/toolaccess/ent/ent/board"
	"example.com/libraries/toolaccess/ent/ent/card"
)

type input struct{ Board, Card int }

type caller struct{ OrgID, Role string }

var errMissing = errors.New("no such board")

func add[Out any](s *mcp.Server, name string, run func(context.Context, caller, input) (Out, error)) {
	mcp.AddTool(s, &mcp.Tool{Name: name}, func(ctx context.Context, req *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		claims := req.Extra.TokenInfo.Extra
		out, err := run(ctx, caller{claims["org"].(string), claims["role"].(string)}, in)
		return nil, out, err
	})
}

func main() {
	db, err := ent.Open("postgres", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	s := mcp.NewServer(&mcp.Implementation{Name: "boards"}, nil)
	add(s, "scoped", func(ctx context.Context, me caller, in input) (*ent.Board, error) {
		return db.Board.Query().Where(board.ID(in.Board), board.OrgID(me.OrgID)).Only(ctx)
	})
	add(s, "tested", func(ctx context.Context, me caller, in input) (*ent.Board, error) {
		found, err := db.Board.Get(ctx, in.Board)
		if err != nil || found.OrgID != me.OrgID {
			return nil, errMissing
		}
		return found, nil
	})
	add(s, "by_id", func(ctx context.Context, _ caller, in input) (*ent.Board, error) {
		return db.Board.Get(ctx, in.Board) // want `tenant-filter: tool "by_id" reads Board`
	})
	add(s, "either", func(ctx context.Context, me caller, in input) ([]*ent.Board, error) {
		return db.Board.Query().Where(board.Or(board.OrgID(me.OrgID), board.ID(in.Board))).All(ctx) // want `tenant-filter: tool "either" reads Board with an OR`
	})
	add(s, "all_for_superadmin", func(ctx context.Context, me caller, _ input) ([]*ent.Board, error) {
		query := db.Board.Query()
		if me.Role != "superadmin" {
			query = query.Where(board.OrgID(me.OrgID))
		}
		return query.All(ctx)
	})
	add(s, "card_by_edge", func(ctx context.Context, me caller, in input) (*ent.Card, error) {
		return db.Card.Query().Where(card.ID(in.Card), card.HasBoardWith(board.OrgID(me.OrgID))).Only(ctx)
	})
	add(s, "delete_any_card", func(ctx context.Context, _ caller, in input) (bool, error) {
		return true, db.Card.DeleteOneID(in.Card).Exec(ctx) // want `unchecked-record: tool "delete_any_card" deletes from Card`
	})
	add(s, "add_card", func(ctx context.Context, me caller, in input) (*ent.Card, error) {
		if own, err := db.Board.Query().Where(board.ID(in.Board), board.OrgID(me.OrgID)).Exist(ctx); err != nil || !own {
			return nil, errMissing
		}
		return db.Card.Create().SetBoardID(in.Board).Save(ctx)
	})
	add(s, "add_card_anywhere", func(ctx context.Context, me caller, in input) (*ent.Card, error) {
		if _, err := db.Board.Query().Where(board.ID(in.Board), board.OrgID(me.OrgID)).Exist(ctx); err != nil {
			return nil, err
		}
		return db.Card.Create().SetBoardID(in.Board).Save(ctx) // want `unchecked-record: tool "add_card_anywhere" adds to Card under the board_id`
	})
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, nil)
	log.Fatal(http.ListenAndServe(":8080", auth.RequireBearerToken(verify, nil)(handler)))
}

func verify(context.Context, string, *http.Request) (*auth.TokenInfo, error) { return introspect() }

var introspect func() (*auth.TokenInfo, error)

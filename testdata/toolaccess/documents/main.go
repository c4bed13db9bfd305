// A guard hands the caller on in a header, and the records are MongoDB's.
package main

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

const schema = `CREATE TABLE rates (base TEXT, target TEXT, rate REAL)`

var (
	db     *sql.DB
	boards *mongo.Collection
)

type Board struct{ ID, UserID, Name string }

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		digest := hmac.New(sha256.New, []byte(os.Getenv("PEPPER")))
		digest.Write([]byte(r.Header.Get("Authorization")))
		var user string
		if err := db.QueryRow("SELECT user_id FROM tokens WHERE hash = ?", digest.Sum(nil)).Scan(&user); err != nil {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		r.Header.Set("X-Caller", user)
		next.ServeHTTP(w, r)
	})
}

type input struct {
	ID   string `json:"id"`
	Lang string `json:"lang"`
}

func find(ctx context.Context, filter any) (board Board, err error) {
	return board, boards.FindOne(ctx, filter).Decode(&board)
}

func main() {
	client, _ := mongo.Connect()
	boards = client.Database("app").Collection("boards")
	_, _ = db.Exec(schema)
	s := mcp.NewServer(&mcp.Implementation{Name: "boards"}, nil)
	add := func(name string, run func(ctx context.Context, user string, in input) (any, error)) {
		mcp.AddTool(s, &mcp.Tool{Name: name}, func(ctx context.Context, req *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
			out, err := run(ctx, req.GetExtra().Header.Get("X-Caller"), in)
			text, _ := json.Marshal(out)
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}, nil, err
		})
	}
	add("show", func(ctx context.Context, user string, in input) (any, error) {
		return find(ctx, bson.M{"_id": in.ID, "user_id": user})
	})
	add("rename", func(ctx context.Context, user string, in input) (any, error) {
		return boards.UpdateOne(ctx, bson.D{{Key: "_id", Value: in.ID}, {Key: "user_id", Value: user}}, bson.M{"$set": bson.M{"name": "new"}})
	})
	add("archive", func(ctx context.Context, user string, in input) (any, error) {
		if _, err := find(ctx, bson.M{"_id": in.ID, "user_id": bson.M{"$in": bson.A{user}}}); err != nil {
			return nil, err
		}
		return boards.UpdateByID(ctx, in.ID, bson.M{"$set": bson.M{"archived": true}})
	})
	add("remove", func(ctx context.Context, _ string, in input) (any, error) {
		return boards.DeleteOne(ctx, bson.M{"_id": in.ID}) // want `tool "remove" deletes from boards by argument "id" with no tie`
	})
	add("clear", func(ctx context.Context, user string, in input) (any, error) {
		return boards.DeleteMany(ctx, bson.M{"$or": bson.A{bson.M{"user_id": user}, bson.M{"name": in.ID}}}) // want `tool "clear" deletes from boards with an OR`
	})
	add("create", func(ctx context.Context, user string, _ input) (any, error) {
		id := rand.Text()
		if _, err := boards.InsertOne(ctx, Board{ID: id, UserID: user}); err != nil {
			return nil, err
		}
		return boards.UpdateByID(ctx, id, bson.M{"$set": bson.M{"ready": true}})
	})
	add("overview", func(ctx context.Context, user string, _ input) (any, error) {
		var scope string
		if _ = db.QueryRow("SELECT reach FROM users WHERE id = ?", user).Scan(&scope); scope == "all" {
			return boards.Find(ctx, bson.M{})
		}
		return boards.Find(ctx, bson.M{"user_id": user})
	})
	add("worth", func(_ context.Context, user string, _ input) (any, error) {
		var currency, base string
		var rate float64
		_ = db.QueryRow("SELECT currency FROM users WHERE id = ?", user).Scan(&currency)
		_ = db.QueryRow("SELECT base, rate FROM rates").Scan(&base, &rate)
		if base != currency {
			return nil, sql.ErrNoRows
		}
		return rate, nil
	})
	add("rate", func(context.Context, string, input) (any, error) {
		var rate float64
		err := db.QueryRow("SELECT rate FROM rates").Scan(&rate)
		return rate, err
	})
	_ = http.ListenAndServe(":8080", guard(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, nil)))
}

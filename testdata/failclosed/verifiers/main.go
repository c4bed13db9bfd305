// A verifier of the program's own is judged like any guard.
package main

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

var db, _ = sql.Open("sqlite", "")

func main() {
	mux := http.NewServeMux()
	mux.Handle("/ignores", adapted("/ignores", ignores))
	mux.Handle("/echoes", adapted("/echoes", echoes))
	mux.Handle("/falls-back", adapted("/falls-back", fallsBack))
	mux.Handle("/names-nobody", adapted("/names-nobody", namesNobody))
	mux.Handle("/looks-up", adapted("/looks-up", looksUp))
	mux.Handle("/sdk/ignores", auth.RequireBearerToken(sdkIgnores, nil)(tools()))
	mux.Handle("/sdk/falls-back", auth.RequireBearerToken(sdkFallsBack, nil)(tools()))
	mux.Handle("/sdk/looks-up", auth.RequireBearerToken(sdkLooksUp, nil)(tools()))
	log.Fatal(http.ListenAndServe(":8080", mux))
}

func holderOf(token string) (user string, err error) {
	err = db.QueryRow("SELECT user FROM keys WHERE key = ?", token).Scan(&user)
	return user, err
}

func ignores(context.Context, string) (mcpadapter.Claims, error) { // want `any-token: MCP endpoint /ignores accepts a credential that nothing has verified`
	return mcpadapter.Claims{Subject: "demo"}, nil
}

func echoes(_ context.Context, token string) (mcpadapter.Claims, error) { // want `any-token: MCP endpoint /echoes`
	return mcpadapter.Claims{Subject: token}, nil
}

func fallsBack(_ context.Context, token string) (mcpadapter.Claims, error) {
	user, err := holderOf(token)
	if err != nil { // want `carries-on: a request to MCP endpoint /falls-back goes on`
		user = "demo"
	}
	return mcpadapter.Claims{Subject: user}, nil
}

// The adapter refuses claims with no subject.
func namesNobody(_ context.Context, token string) (mcpadapter.Claims, error) {
	user, err := holderOf(token)
	if err != nil {
		return mcpadapter.Claims{}, nil
	}
	return mcpadapter.Claims{Subject: user}, nil
}

func looksUp(_ context.Context, token string) (mcpadapter.Claims, error) {
	user, err := holderOf(token)
	return mcpadapter.Claims{Subject: user}, err
}

func sdkIgnores(context.Context, string, *http.Request) (*auth.TokenInfo, error) { // want `any-token: MCP endpoint /sdk/ignores`
	return infoOf("demo"), nil
}

func sdkFallsBack(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
	if user, err := holderOf(token); err == nil { // want `carries-on: a request to MCP endpoint /sdk/falls-back goes on`
		return infoOf(user), nil
	}
	return infoOf("guest"), nil
}

func sdkLooksUp(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
	user, err := holderOf(token)
	if err != nil {
		return nil, auth.ErrInvalidToken
	}
	return infoOf(user), nil
}

func infoOf(user string) *auth.TokenInfo {
	return &auth.TokenInfo{UserID: user, Expiration: time.Now().Add(time.Hour)}
}

func adapted(path string, verify func(context.Context, string) (mcpadapter.Claims, error)) http.Handler {
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[string]{Resource: "https://notes.example.com" + path, Verify: verify, Caller: caller})
	if err != nil {
		log.Fatal(err)
	}
	return handler
}

func caller(_ context.Context, claims mcpadapter.Claims) (capability.Caller[string], error) {
	if claims.Subject == "banned" {
		return capability.Caller[string]{}, capability.ErrForbidden
	}
	return capability.Caller[string]{Viewer: claims.Subject}, nil
}

func tools() http.Handler {
	server := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil)
}

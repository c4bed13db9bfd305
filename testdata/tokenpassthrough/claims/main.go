// A verifier puts the token into the claims, from where it gets into the viewer.
package main

import (
	"context"
	"log"
	"log/slog"
	"net/http"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

type user struct {
	ID, Team string
	Token    string `json:"-"`
}

var verify = mcpadapter.JWTVerifier(context.Background(), mcpadapter.JWTOptions{Issuer: "https://id.example"})

func main() {
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[user]{
		Name: "notes", Resource: "https://notes.example/mcp", Issuer: "https://id.example",
		Verify: func(ctx context.Context, token string) (mcpadapter.Claims, error) {
			claims, err := verify(ctx, token)
			if err != nil {
				return mcpadapter.Claims{}, err
			}
			claims.Extra["raw"] = token
			return claims, nil
		},
		Caller: caller,
	}, tool("fetch", fetch), tool("whoami", whoami), tool("team", team), direct)
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(http.ListenAndServe(":8080", handler))
}

func caller(_ context.Context, claims mcpadapter.Claims) (capability.Caller[user], error) {
	slog.Info("call", "subject", claims.Subject, "team", claims.Extra["team"])
	slog.Debug("call", "claims", claims) // want `logged: MCP endpoint /mcp writes the caller's bearer token to a log`
	token, _ := claims.Extra["raw"].(string)
	team, _ := claims.Extra["team"].(string)
	return capability.Caller[user]{Viewer: user{ID: claims.Subject, Team: team, Token: token}}, nil
}

func tool[Out any](name string, handler func(context.Context, user, struct{}) (Out, error)) mcpadapter.Tool[user] {
	c := capability.Implement(capability.DefineContract[struct{}, Out](name, capability.Spec{}), handler)
	return mcpadapter.ToTool(c.Contract(), mcpadapter.Options{}, c.Run)
}

func fetch(ctx context.Context, viewer user, _ struct{}) (string, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://files.example/list", nil)
	req.Header.Set("X-Team", viewer.Team)
	req.Header.Set("Authorization", "Bearer "+viewer.Token) // want `forwarded: .*"fetch" passes the caller's bearer token to an outgoing request`
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	return resp.Status, resp.Body.Close()
}

func whoami(_ context.Context, viewer user, _ struct{}) (user, error) { return viewer, nil }

func team(_ context.Context, viewer user, _ struct{}) (string, error) {
	slog.Info("team", "user", viewer.ID)
	return viewer.Team, nil
}

var direct = mcpadapter.ToTool(capability.DefineContract[struct{}, string]("direct", capability.Spec{}), mcpadapter.Options{},
	func(_ context.Context, caller capability.Caller[user], _ struct{}) (string, error) {
		return "signed in with " + caller.Viewer.Token, nil // want `returned: .*"direct" returns the caller's bearer token`
	})

// Verification or set-up fails, and the request goes on.
package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/golang-jwt/jwt/v5"
	"github.com/labstack/echo/v4"
	"github.com/modelcontextprotocol/go-sdk/auth"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type viewerKey struct{}

var key = []byte(mustGetenv("JWT_KEY"))

func main() {
	e := echo.New()
	e.Any("/logged", echo.WrapHandler(goHandler()), logsOnly)
	e.Any("/guest", echo.WrapHandler(goHandler()), orGuest)
	go e.Start(":8080")

	handler := goHandler()
	if verifier, err := discover(); err != nil { // want `setup-failed: MCP endpoint / lets everyone in when oidc.NewProvider fails`
		log.Print("serving with no auth: ", err)
	} else {
		handler = auth.RequireBearerToken(verifier, nil)(handler)
	}
	http.ListenAndServe(":8081", handler)
}

func parse(c echo.Context) (*jwt.Token, error) {
	return jwt.Parse(c.Request().Header.Get("Authorization"), func(*jwt.Token) (any, error) { return key, nil })
}

func logsOnly(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.Request().Header.Get("Authorization") == "" {
			return echo.ErrUnauthorized
		}
		if _, err := parse(c); err != nil { // want `carries-on: a request to MCP endpoint /logged goes on`
			log.Print(err)
		}
		return next(c)
	}
}

func orGuest(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		viewer := "guest"
		if token, err := parse(c); err == nil {
			viewer, _ = token.Claims.GetSubject()
		}
		ctx := context.WithValue(c.Request().Context(), viewerKey{}, viewer) // want `anonymous: MCP endpoint /guest gives a caller`
		c.SetRequest(c.Request().WithContext(ctx))
		return next(c)
	}
}

func discover() (auth.TokenVerifier, error) {
	provider, err := oidc.NewProvider(context.Background(), "https://id.example.com")
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
		_, err := provider.Verifier(&oidc.Config{ClientID: "notes"}).Verify(ctx, token)
		return &auth.TokenInfo{}, err
	}, nil
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}

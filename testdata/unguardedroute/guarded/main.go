// Each of these endpoints has a guard, of a different shape.
package main

import (
	"context"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"log"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	echomw "github.com/labstack/echo/v4/middleware"
	"github.com/modelcontextprotocol/go-sdk/auth"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

type userKey struct{}

type route struct {
	path       string
	handler    http.Handler
	middleware []func(http.Handler) http.Handler
}

func main() {
	secret := mustGetenv("SECRET")
	mux := http.NewServeMux()
	for _, r := range []route{
		{"/split", goHandler(), []func(http.Handler) http.Handler{identify, requireUser}},
		{"/library", goHandler(), []func(http.Handler) http.Handler{auth.RequireBearerToken(verifyWith(secret), nil)}},
	} {
		for _, wrap := range slices.Backward(r.middleware) {
			r.handler = wrap(r.handler)
		}
		mux.Handle(r.path, r.handler)
	}
	inner := http.NewServeMux()
	inner.Handle("/mcp", goHandler())
	mux.Handle("/nested/", requireToken(secret, http.StripPrefix("/nested", inner)))
	mux.Handle("/per-request", perRequest{})
	mux.Handle("/asks", asksIssuer(goHandler()))
	mux.Handle("/get-server", sdk.NewStreamableHTTPHandler(func(r *http.Request) *sdk.Server {
		if !signedIn(r) {
			return nil
		}
		return sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	}, nil))
	go http.ListenAndServe(":8080", http.TimeoutHandler(mux, time.Minute, ""))

	e := echo.New()
	e.Any("/mcp", echo.WrapHandler(goHandler()))
	e.Use(echomw.KeyAuth(func(key string, _ echo.Context) (bool, error) { return key == secret, nil }))
	go e.Start(":8081")

	mutual := &http.Server{Addr: ":8443", Handler: goHandler(), TLSConfig: &tls.Config{ClientAuth: tls.RequireAndVerifyClientCert}}
	mutual.ListenAndServeTLS("cert.pem", "key.pem")
}

func verifyWith(secret string) auth.TokenVerifier {
	return func(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
		if token != secret {
			return nil, auth.ErrInvalidToken
		}
		return &auth.TokenInfo{}, nil
	}
}

type user struct{ name string }

func lookUp(r *http.Request) (*user, error) {
	if !signedIn(r) {
		return nil, errors.New("not signed in")
	}
	return &user{name: "owner"}, nil
}

func identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if u, _ := lookUp(r); u != nil {
			r = r.WithContext(context.WithValue(r.Context(), userKey{}, u))
		}
		next.ServeHTTP(w, r)
	})
}

func requireUser(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, ok := r.Context().Value(userKey{}).(*user); !ok {
			http.Redirect(w, r, "/login", http.StatusFound)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func asksIssuer(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ask, _ := http.NewRequest(http.MethodGet, "https://id.example.com/userinfo", nil)
		ask.Header.Set("Authorization", r.Header.Get("Authorization"))
		if answer, err := http.DefaultClient.Do(ask); err == nil && answer.StatusCode == http.StatusOK {
			next.ServeHTTP(w, r)
		}
	})
}

type perRequest struct{}

func (perRequest) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if signedIn(r) {
		goHandler().ServeHTTP(w, r)
	}
}

func goHandler() http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
}

func requireToken(secret string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if !ok || subtle.ConstantTimeCompare([]byte(token), []byte(secret)) != 1 {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}

var sessions sync.Map

func signedIn(r *http.Request) bool {
	cookie, err := r.Cookie("session")
	if err != nil {
		return false
	}
	_, ok := sessions.Load(cookie.Value)
	return ok
}

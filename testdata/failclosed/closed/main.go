// Each of these fails closed.
package main

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"log"
	"net/http"
	"os"
	"strings"
	"sync"

	"github.com/golang-jwt/jwt/v5"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/mcplint/mcplint/mcpadapter"
)

type config struct{ secret, key, issuer string }

func (c config) validate() error {
	var problems []string
	if c.secret == "" {
		problems = append(problems, "no secret")
	}
	if len(c.key) < 32 {
		problems = append(problems, "the key is too short")
	}
	if len(problems) > 0 {
		return errors.New(strings.Join(problems, "; "))
	}
	return nil
}

func main() {
	cfg := config{secret: os.Getenv("SECRET"), key: os.Getenv("KEY"), issuer: os.Getenv("ISSUER")}
	if err := cfg.validate(); err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/validated", requireToken(cfg.secret, goHandler()))
	if token := os.Getenv("TOKEN"); token != "" {
		mux.Handle("/unmounted", requireToken(token, goHandler()))
	}
	mux.Handle("/generated", requireToken(rand.Text(), goHandler()))
	mux.Handle("/either", either(cfg, goHandler()))

	adapted, err := mcpadapter.NewHandler(mcpadapter.Config[string]{
		Issuer: cfg.issuer, Verify: mcpadapter.JWTVerifier(context.Background(), mcpadapter.JWTOptions{Issuer: cfg.issuer}),
	})
	if err != nil {
		log.Fatal(err)
	}
	mux.Handle("/adapter", adapted)
	http.ListenAndServe(":8080", mux)
}

// A failed verification is not the end, since there is a second way to sign in.
func either(cfg config, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, err := jwt.Parse(r.Header.Get("Authorization"), func(*jwt.Token) (any, error) { return []byte(cfg.key), nil })
		if err != nil && !signedIn(r) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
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

var sessions sync.Map

func signedIn(r *http.Request) bool {
	cookie, err := r.Cookie("session")
	if err != nil {
		return false
	}
	_, ok := sessions.Load(cookie.Value)
	return ok
}

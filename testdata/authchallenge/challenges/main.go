package main

import (
	"context"
	"crypto/subtle"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-chi/chi/v5"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const metadataPath = "/.well-known/oauth-protected-resource"

var (
	issuer   = os.Getenv("ISSUER")
	base     = os.Getenv("BASE_URL")
	verifier = oidc.NewVerifier(issuer, oidc.NewRemoteKeySet(context.Background(), issuer+"/keys"), &oidc.Config{ClientID: base})
)

func valid(r *http.Request) bool {
	_, err := verifier.Verify(r.Context(), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	return err == nil
}

func bare(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "" {
			http.Error(w, "no token", http.StatusUnauthorized) // want `no-challenge: MCP endpoint /bare takes OAuth tokens, but answers 401 with no WWW-Authenticate`
			return
		}
		if !valid(r) {
			http.Error(w, "bad token", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func realm(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !valid(r) {
			w.Header().Set("WWW-Authenticate", fmt.Sprintf("Bearer realm=%q, scope=\"%s\"", issuer, base))
			w.WriteHeader(http.StatusUnauthorized) // want `no-metadata-url: MCP endpoint /realm`
			return
		}
		next.ServeHTTP(w, r)
	})
}

func late(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !valid(r) {
			w.WriteHeader(http.StatusUnauthorized) // want `no-challenge: MCP endpoint /late`
			w.Header().Set("WWW-Authenticate", challenge())
			return
		}
		next.ServeHTTP(w, r)
	})
}

func challenge() string {
	parts := []string{`realm="notes"`}
	if base != "" {
		parts = append(parts, fmt.Sprintf(`resource_metadata="%s"`, base+metadataPath))
	}
	return "Bearer " + strings.Join(parts, ", ")
}

func good(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !valid(r) {
			w.Header()["WWW-Authenticate"] = []string{challenge()}
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func staticKey(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+os.Getenv("KEY"))) != 1 {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func verify(ctx context.Context, raw string, _ *http.Request) (*auth.TokenInfo, error) {
	token, err := verifier.Verify(ctx, raw)
	if err != nil {
		return nil, auth.ErrInvalidToken
	}
	return &auth.TokenInfo{Expiration: token.Expiry}, nil
}

// withUser refuses only those whom the SDK's guard has let in.
func withUser(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if info := auth.TokenInfoFromContext(r.Context()); info == nil || info.Extra["user"] == nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

type recorder struct {
	http.ResponseWriter
	status int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func logged(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(&recorder{ResponseWriter: w}, r) })
}

func terse(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !valid(r) {
			w.WriteHeader(http.StatusUnauthorized) // want `no-challenge: MCP endpoint /logged`
			return
		}
		next.ServeHTTP(w, r)
	})
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	r := chi.NewRouter()
	r.Get(metadataPath, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("{}")) })
	r.With(bare).Handle("/bare", handler)
	r.With(realm).Handle("/realm", handler)
	r.With(late).Handle("/late", handler)
	r.With(good).Handle("/good", handler)
	r.With(staticKey).Handle("/key", handler)
	r.With(auth.RequireBearerToken(verify, nil)).Handle("/sdk", handler) // want `no-metadata-url: MCP endpoint /sdk .* RequireBearerToken has no metadata URL`
	r.With(logged, terse).Handle("/logged", handler)
	sdkGuard := auth.RequireBearerToken(verify, &auth.RequireBearerTokenOptions{ResourceMetadataURL: base + metadataPath})
	r.With(sdkGuard).Handle("/sdk-good", handler)
	r.With(sdkGuard, withUser).Handle("/sdk-user", handler)
	log.Fatal(http.ListenAndServe(":8080", r))
}

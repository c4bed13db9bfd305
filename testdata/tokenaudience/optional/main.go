// Each endpoint compares the audience by hand.
package main

import (
	"errors"
	"net/http"
	"os"
	"slices"

	"github.com/golang-jwt/jwt/v5"
	"github.com/mark3labs/mcp-go/server"
)

var (
	want       = os.Getenv("URL") + "/mcp"
	errForeign = errors.New("not for this server")
)

func key(*jwt.Token) (any, error) { return []byte(os.Getenv("KEY") + "-1"), nil }

func guard(check func(jwt.MapClaims) error, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		claims := jwt.MapClaims{}
		if _, err := jwt.ParseWithClaims(r.Header.Get("Authorization"), claims, key); err != nil || check(claims) != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func ifText(claims jwt.MapClaims) error {
	if aud, ok := claims["aud"].(string); ok && aud != want { // want `optional: MCP endpoint /text checks the audience only if the token has one`
		return errForeign
	}
	return nil
}

func ifAny(claims jwt.MapClaims) error {
	if aud, _ := claims.GetAudience(); len(aud) > 0 {
		if !slices.Contains(aud, want) { // want `optional: MCP endpoint /any`
			return errForeign
		}
	}
	return nil
}

func ifNotEmpty(claims jwt.MapClaims) error {
	if aud, _ := claims["aud"].(string); aud != "" && aud != want { // want `optional: MCP endpoint /filled`
		return errForeign
	}
	return nil
}

func onlyLogs(claims jwt.MapClaims) error {
	if aud, present := claims["aud"]; !present {
		println("no audience")
	} else if aud != want { // want `optional: MCP endpoint /logged`
		return errForeign
	}
	return nil
}

func isForUs(aud []string) bool { return len(aud) == 0 || slices.Contains(aud, want) }

func asksHelper(claims jwt.MapClaims) error {
	if aud, _ := claims.GetAudience(); !isForUs(aud) { // want `optional: MCP endpoint /helper`
		return errForeign
	}
	return nil
}

func demands(claims jwt.MapClaims) error {
	if aud, ok := claims["aud"].(string); !ok || aud != want {
		return errForeign
	}
	return nil
}

func admits(claims jwt.MapClaims) error {
	if aud, ok := claims["aud"].(string); ok && aud == want {
		return nil
	}
	return errForeign
}

func demandsFirst(claims jwt.MapClaims) error {
	aud, _ := claims.GetAudience()
	if len(aud) == 0 {
		return errForeign
	}
	if len(aud) > 0 && !slices.Contains(aud, want) {
		return errForeign
	}
	return nil
}

func main() {
	handler := server.NewStreamableHTTPServer(server.NewMCPServer("notes", "1"))
	http.Handle("/text", guard(ifText, handler))
	http.Handle("/any", guard(ifAny, handler))
	http.Handle("/filled", guard(ifNotEmpty, handler))
	http.Handle("/logged", guard(onlyLogs, handler))
	http.Handle("/helper", guard(asksHelper, handler))
	http.Handle("/demands", guard(demands, handler))
	http.Handle("/admits", guard(admits, handler))
	http.Handle("/first", guard(demandsFirst, handler))
	_ = http.ListenAndServe(":8080", nil)
}

package main

import (
	"context"
	"database/sql"
	"log"
	"net/http"

	"github.com/golang-jwt/jwt/v5"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

const (
	issuer   = "https://id.example"
	resource = "https://notes.example/mcp"
)

var db, _ = sql.Open("sqlite", "notes.db")

func key(*jwt.Token) (any, error) { return []byte("0123456789abcdef0123456789abcdef"), nil }

func route(verify func(context.Context, string) (mcpadapter.Claims, error)) http.Handler {
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[string]{
		Name: "notes", Resource: resource, Issuer: issuer, Verify: verify,
		Caller: func(_ context.Context, claims mcpadapter.Claims) (capability.Caller[string], error) {
			return capability.Caller[string]{Viewer: claims.Subject}, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	return handler
}

func main() {
	mux := http.NewServeMux()
	mux.Handle("/stock", route(mcpadapter.JWTVerifier(context.Background(), mcpadapter.JWTOptions{Issuer: issuer})))
	mux.Handle("/custom", route(custom))
	mux.Handle("/checked", route(checkedItself))
	mux.Handle("/made-up", route(madeUp))
	mux.Handle("/unsigned", route(unsigned))
	mux.Handle("/signs-up", route(signsUp))
	log.Fatal(http.ListenAndServe(":8080", mux))
}

func custom(_ context.Context, raw string) (mcpadapter.Claims, error) {
	var c jwt.RegisteredClaims
	if _, err := jwt.ParseWithClaims(raw, &c, key); err != nil {
		return mcpadapter.Claims{}, err
	}
	return mcpadapter.Claims{Issuer: c.Issuer, Subject: c.Subject, Audience: c.Audience}, nil
}

func checkedItself(_ context.Context, raw string) (mcpadapter.Claims, error) {
	var c jwt.RegisteredClaims
	if _, err := jwt.ParseWithClaims(raw, &c, key, jwt.WithAudience("notes")); err != nil {
		return mcpadapter.Claims{}, err
	}
	return mcpadapter.Claims{Issuer: c.Issuer, Subject: c.Subject, Audience: []string{resource}}, nil
}

func madeUp(_ context.Context, raw string) (mcpadapter.Claims, error) {
	var c jwt.RegisteredClaims
	if _, err := jwt.ParseWithClaims(raw, &c, key); err != nil { // want `missing: .* gives the adapter an audience that is not the token's`
		return mcpadapter.Claims{}, err
	}
	return mcpadapter.Claims{Issuer: c.Issuer, Subject: c.Subject, Audience: []string{resource}}, nil
}

func unsigned(_ context.Context, raw string) (mcpadapter.Claims, error) {
	var c jwt.RegisteredClaims
	if _, _, err := jwt.NewParser().ParseUnverified(raw, &c); err != nil { // want `unverified: `
		return mcpadapter.Claims{}, err
	}
	return mcpadapter.Claims{Issuer: c.Issuer, Subject: c.Subject, Audience: c.Audience}, nil
}

func signsUp(ctx context.Context, raw string) (mcpadapter.Claims, error) {
	claims, err := custom(ctx, raw)
	if err != nil {
		return claims, err
	}
	_, err = db.ExecContext(ctx, "INSERT INTO users(id) VALUES (?)", claims.Subject) // want `viewer-first: .* writes a token's claims to the database`
	return claims, err
}

package main

import (
	"context"
	"log"
	"log/slog"
	"net/http"

	"github.com/mcplint/mcplint/mcpadapter"
)

func main() {
	verify := mcpadapter.JWTVerifier(context.Background(), mcpadapter.JWTOptions{Issuer: "https://id.example"})
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[string]{
		Name: "notes", Resource: "https://notes.example/mcp", Issuer: "https://id.example",
		Verify: func(ctx context.Context, token string) (mcpadapter.Claims, error) {
			claims, err := verify(ctx, token)
			slog.Info("verified", "subject", claims.Subject, "error", err)
			slog.Debug("verified", slog.String("token", token)) // want `logged: .* with slog.String`
			return claims, err
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(http.ListenAndServe(":8080", handler))
}

// The adapter can only be as strict as the functions that it is given.
package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

func main() {
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[string]{
		Resource: "https://notes.example.com/mcp", Issuer: "https://id.example.com", Verify: verify, Caller: caller,
	})
	if err != nil {
		log.Fatal(err)
	}
	http.ListenAndServe(":8080", handler)
}

func caller(_ context.Context, claims mcpadapter.Claims) (capability.Caller[string], error) {
	switch claims.Subject {
	case "":
		return capability.Caller[string]{Viewer: "guest"}, nil // want `anonymous: MCP endpoint /mcp`
	case "root":
		return capability.Caller[string]{Viewer: "owner"}, nil
	}
	return capability.Caller[string]{Viewer: claims.Subject}, nil
}

func verify(_ context.Context, token string) (mcpadapter.Claims, error) {
	claims := mcpadapter.Claims{Issuer: "https://id.example.com", Subject: "owner"}
	if secret := os.Getenv("SECRET"); secret != "" && token != secret { // want `unset: MCP endpoint /mcp lets everyone in when \$SECRET is unset`
		return mcpadapter.Claims{}, errors.New("wrong token")
	}
	return claims, nil
}

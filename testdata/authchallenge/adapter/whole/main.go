package main

import (
	"context"
	"log"
	"net/http"

	"github.com/mcplint/mcplint/mcpadapter"
)

func main() {
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[string]{
		Name: "notes", Resource: "https://notes.example/mcp", Issuer: "https://id.example",
		Verify: mcpadapter.JWTVerifier(context.Background(), mcpadapter.JWTOptions{Issuer: "https://id.example"}),
	})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/", handler)
	log.Fatal(http.ListenAndServe(":8080", mux))
}

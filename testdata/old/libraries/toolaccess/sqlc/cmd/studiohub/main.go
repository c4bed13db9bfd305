// Command studiohub serves the web API and the MCP endpoint.
package main

import (
	"cmp"
	"context"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/gorilla/mux"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/libraries/toolaccess/sqlc/internal/auth"
	"example.com/libraries/toolaccess/sqlc/internal/db"
	"example.com/libraries/toolaccess/sqlc/internal/mcpserver"
	"example.com/libraries/toolaccess/sqlc/internal/service"
	"example.com/libraries/toolaccess/sqlc/internal/web"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return err
	}
	defer pool.Close()

	queries := db.New(pool)
	svc := service.New(queries)
	authenticate := auth.Middleware(queries)

	r := mux.NewRouter()
	api := r.PathPrefix("/api").Subrouter()
	api.Use(authenticate)
	web.Register(api, svc)
	r.Handle("/mcp", authenticate(mcpserver.NewHandler(svc)))

	srv := &http.Server{Addr: cmp.Or(os.Getenv("ADDR"), ":8080"), Handler: r, ReadHeaderTimeout: 10 * time.Second}
	return srv.ListenAndServe()
}

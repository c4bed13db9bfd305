// Command rentroll serves property management for letting agencies.
package main

import (
	"log"
	"net/http"
	"os"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/jmoiron/sqlx"

	"example.com/libraries/toolaccess/sqlx/internal/auth"
	"example.com/libraries/toolaccess/sqlx/internal/mcpserver"
	"example.com/libraries/toolaccess/sqlx/internal/service"
	"example.com/libraries/toolaccess/sqlx/internal/store"
	"example.com/libraries/toolaccess/sqlx/internal/web"
)

func main() {
	db, err := sqlx.Open("postgres", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	st := store.New(db)
	portfolio := service.NewPortfolio(st)
	finance := service.NewFinance(st)
	reports := service.NewReports(st)
	go reports.FlushEvery(5 * time.Minute)

	api := &web.API{Store: st, Portfolio: portfolio, Finance: finance}
	tools := &mcpserver.Tools{Store: st, Portfolio: portfolio, Finance: finance, Reports: reports}

	r := chi.NewRouter()
	r.Use(middleware.RequestID, middleware.Recoverer)
	r.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	r.Group(func(r chi.Router) {
		r.Use(auth.Bearer(st))
		r.Route("/api/v1", api.Routes)
		r.Handle("/mcp", tools.Handler())
	})

	srv := &http.Server{Addr: "127.0.0.1:8410", Handler: r, ReadHeaderTimeout: 5 * time.Second}
	log.Fatal(srv.ListenAndServe())
}

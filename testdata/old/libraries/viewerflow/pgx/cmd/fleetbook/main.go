// Command fleetbook is a fleet management service for many organisations.
package main

import (
	"context"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/mcplint/mcplint/mcpadapter"

	"example.com/libraries/viewerflow/pgx/internal/account"
	"example.com/libraries/viewerflow/pgx/internal/db"
	"example.com/libraries/viewerflow/pgx/internal/fleet"
	"example.com/libraries/viewerflow/pgx/internal/mcptools"
	"example.com/libraries/viewerflow/pgx/internal/money"
	"example.com/libraries/viewerflow/pgx/internal/usecase"
	"example.com/libraries/viewerflow/pgx/internal/web"
	"example.com/libraries/viewerflow/pgx/internal/workshop"
)

func mustEnv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatalf("%s is not set", name)
	}
	return value
}

func main() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, mustEnv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	if err := db.Migrate(ctx, pool); err != nil {
		log.Fatal(err)
	}
	users := account.NewDirectory(pool)
	services := usecase.Services{Fleet: fleet.New(pool), Workshop: workshop.New(pool), Money: money.New(pool)}

	agents, err := mcptools.Handler(ctx, mustEnv("PUBLIC_URL")+"/mcp", mustEnv("OIDC_ISSUER"), users, services)
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	for _, path := range mcpadapter.PublicPaths("/mcp") {
		mux.Handle(path, agents)
	}
	web.New(web.Config{
		WallboardOrg:   mustEnv("WALLBOARD_ORG"),
		TelematicsOrg:  mustEnv("TELEMATICS_ORG"),
		TelematicsKey:  mustEnv("TELEMATICS_KEY"),
		MobileAppToken: mustEnv("MOBILE_APP_TOKEN"),
	}, users, services).Mount(mux)

	server := &http.Server{Addr: ":8080", Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.ListenAndServe())
}

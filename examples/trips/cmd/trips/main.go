// Trips serves the trip planner for the users of a real identity provider.
// To try it without one, run ../trips-dev.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/mcplint/mcplint/examples/trips/internal/app"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/web"
)

func main() {
	cfg := web.Config{ClientSecret: os.Getenv("TRIPS_CLIENT_SECRET")}
	flag.StringVar(&cfg.BaseURL, "url", "", "the `URL` at which users reach the app (required)")
	flag.StringVar(&cfg.Issuer, "issuer", "", "the identity provider's issuer `URL` (required)")
	flag.StringVar(&cfg.ClientID, "client-id", "", "the web page's client `id` at the provider (required); its secret is read from $TRIPS_CLIENT_SECRET")
	address := flag.String("listen", "127.0.0.1:8080", "the `address` to listen on")
	database := flag.String("db", "trips.db", "the database `file`")
	flag.Parse()

	if err := run(cfg, *address, *database); err != nil {
		fmt.Fprintln(os.Stderr, "trips:", err)
		os.Exit(1)
	}
}

func run(cfg web.Config, address, database string) error {
	if cfg.BaseURL == "" || cfg.Issuer == "" || cfg.ClientID == "" {
		return errors.New("-url, -issuer and -client-id are required; to try the app without an identity provider, run trips-dev")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	service, err := trips.Open(ctx, database)
	if err != nil {
		return err
	}
	defer service.Close()
	handler, err := app.New(ctx, service, cfg)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	slog.Info("serving", "url", cfg.BaseURL, "address", listener.Addr().String())
	return app.Serve(ctx, listener, handler)
}

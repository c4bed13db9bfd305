// Trips-dev serves the trip planner and a development identity provider, both on loopback.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/mcplint/mcplint/examples/trips/internal/app"
	"github.com/mcplint/mcplint/examples/trips/internal/devidp"
	"github.com/mcplint/mcplint/examples/trips/internal/grpcapi"
	"github.com/mcplint/mcplint/examples/trips/internal/mcptools"
	"github.com/mcplint/mcplint/examples/trips/internal/restapi"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/web"
	"github.com/mcplint/mcplint/restadapter"
)

type options struct {
	port, providerPort int
	database           string
}

func main() {
	var opts options
	flag.IntVar(&opts.port, "port", 8080, "the app's port; 0 picks a free one")
	flag.IntVar(&opts.providerPort, "provider-port", 8081, "the identity provider's port; 0 picks a free one")
	flag.StringVar(&opts.database, "db", "trips-dev.db", "the database `file`")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, opts, func(baseURL string) {
		fmt.Printf("Web page:   %s\nMCP route:  %s\n", baseURL, baseURL+mcptools.Path)
		fmt.Printf("REST:       %s\ngRPC:       %s\n", baseURL+restadapter.OpenAPIPath, strings.TrimPrefix(baseURL, "http://"))
		fmt.Println("Sign in as alice or bob. Ctrl-C stops.")
	})
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "trips-dev:", err)
		os.Exit(1)
	}
}

// run serves until ctx ends. It calls ready once both servers take connections.
func run(ctx context.Context, opts options, ready func(baseURL string)) (err error) {
	appListener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", opts.port))
	if err != nil {
		return fmt.Errorf("%w; choose another with -port", err)
	}
	defer appListener.Close()
	providerListener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", opts.providerPort))
	if err != nil {
		return fmt.Errorf("%w; choose another with -provider-port", err)
	}
	defer providerListener.Close()
	baseURL, issuer := "http://"+appListener.Addr().String(), "http://"+providerListener.Addr().String()

	provider, err := devidp.New(ctx, devidp.Config{
		Issuer: issuer, Users: []string{"alice", "bob"},
		Resources: []string{baseURL + mcptools.Path, baseURL + restapi.Path, baseURL + grpcapi.Path},
	})
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	providerDone := make(chan error, 1)
	go func() {
		defer stop() // the app is of no use without its provider
		providerDone <- app.Serve(ctx, providerListener, provider)
	}()
	defer func() {
		stop()
		err = errors.Join(err, <-providerDone)
	}()

	service, err := trips.Open(ctx, opts.database)
	if err != nil {
		return err
	}
	defer service.Close()
	handler, err := app.New(ctx, service, web.Config{
		BaseURL: baseURL, Issuer: issuer, ClientID: devidp.ClientID("Trips web page", baseURL+web.CallbackPath),
	})
	if err != nil {
		return err
	}
	ready(baseURL)
	return app.Serve(ctx, appListener, handler)
}

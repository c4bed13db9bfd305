package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/mcplint/mcplint/internal/live/verify"
	"github.com/mcplint/mcplint/internal/load"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/project/lock/snapshot"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var verifyCommand = &command{
	name:    "verify",
	args:    "URL | -- COMMAND [ARG...]",
	summary: "compare a running server with the source or the lock",
	doc: `Verify connects to a URL, or runs a command and talks to it over stdio. It compares
the tools that the server lists with the catalogue: names, hints, descriptions and
schemas. Over HTTP it also checks the 401, its header and the metadata document.

With -protocol it reads the OpenAPI document or the gRPC reflection of an adapter,
whose Resource is then the URL.

It never calls a tool. A bearer token is read from $` + verify.TokenVariable + `, is never printed,
and goes only to the URL's origin.

The exit code is 1 if anything differs, and 2 if something could not be checked.

Examples:
  mcplint verify -- ./my-server stdio
  mcplint verify -against=lock https://example.com/mcp
  mcplint verify -protocol=rest https://example.com/api`,
	flags: func(flags *flag.FlagSet) action {
		v := &verification{loadFlags: loadFlags{oneBuild: true}}
		v.declareTags(flags)
		v.against = choice(flags, "against", "the `CATALOGUE` to compare with", "source", "lock")
		v.auth = choice(flags, "auth", "the `CREDENTIAL` that the URL must ask for", string(verify.OAuth), string(verify.APIKey), string(verify.NoAuth))
		v.protocol = choice(flags, "protocol", "the `PROTOCOL` of the URL", string(verify.MCP), string(verify.REST), string(verify.GRPC))
		flags.BoolVar(&v.sse, "sse", false, "use the old HTTP and SSE transport")
		flags.DurationVar(&v.timeout, "timeout", time.Minute, "give up on the server after this `DURATION` (default 1m)")
		return v.run
	},
}

type verification struct {
	loadFlags
	against, auth, protocol *string
	sse                     bool
	timeout                 time.Duration
}

func (v *verification) run(app *app, args []string) (exitCode, error) {
	token, err := verify.TokenFromEnvironment()
	if err != nil {
		return exitUnchecked, err
	}
	show := func(text string) string { return finding.Printable(token.Hide(text)) }
	seen, err := v.observe(app, args, token)

	count := map[verify.Status]int{}
	for _, o := range seen {
		count[o.Status]++
		fmt.Fprintf(app.stdout, "%-4s %s\n", o.Status, show(o.Text))
	}
	if err != nil {
		return exitUnchecked, errors.New(show(err.Error()))
	}
	app.note("%s, %s", finding.Count(count[verify.Differs], "difference"), finding.Count(count[verify.Undecided], "note"))
	if count[verify.Differs] > 0 {
		return exitFindings, nil
	}
	return exitClean, nil
}

// observe returns what it saw until an error, too.
func (v *verification) observe(app *app, args []string, token verify.Token) (seen []verify.Observation, err error) {
	var endpoint *verify.Endpoint
	protocol := verify.Protocol(*v.protocol)
	if v.sse {
		protocol = verify.SSE
	}
	switch {
	case *v.protocol != string(verify.MCP) && (v.sse || slices.Contains(args, "--")):
		return nil, fmt.Errorf("-protocol=%s takes a URL, and goes with neither -sse nor a command", *v.protocol)
	case v.timeout <= 0:
		return nil, errors.New("-timeout must be above zero")
	case len(args) > 1 && args[0] == "--":
	case len(args) == 1 && args[0] != "--":
		if endpoint, err = verify.NewEndpoint(args[0], protocol, token); err != nil {
			return nil, err
		}
	default:
		return nil, errors.New(`give one URL, or a command after "--"; see "mcplint verify -help"`)
	}
	catalogue, err := v.catalogue(app)
	if err != nil {
		return nil, err
	}

	ctx, stop := signal.NotifyContext(app.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeoutCause(ctx, v.timeout, fmt.Errorf("the server took longer than -timeout=%s", v.timeout))
	defer cancel()
	status := app.startProgress("asking the server")
	var listing *verify.Listing
	if endpoint == nil {
		listing, err = verify.ListCommand(ctx, args[1:])
	} else if seen, err = endpoint.CheckAuth(ctx, verify.Auth(*v.auth)); err == nil {
		listing, err = endpoint.List(ctx)
	}
	status.Stop()
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("%w: %w", context.Cause(ctx), err)
	}
	if err != nil {
		return seen, err
	}
	app.note("%s", finding.Printable(token.Hide(listing.Summary())))
	return append(seen, verify.Compare(listing, catalogue, "the "+*v.against)...), nil
}

func (v *verification) catalogue(app *app) (*lock.Lock, error) {
	if *v.against == "source" {
		_, module, err := app.wholeModule(v.loadFlags)
		if err != nil {
			return nil, err
		}
		return snapshot.Of(module.Model, nil, nil), nil
	}
	// A deployment's check may have the lock and no source.
	root, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if _, missing := os.Stat(lock.FileName); missing != nil {
		if moduleRoot, err := load.Root(root); err == nil {
			root = moduleRoot
		}
	}
	pinned, err := lock.Read(root)
	if err == nil && pinned == nil {
		err = fmt.Errorf(`no %s in %s, or an empty one; "mcplint approve" writes it`, lock.FileName, root)
	}
	return pinned, err
}

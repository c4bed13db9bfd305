package main

import (
	"context"
	"database/sql"
	"errors"
	"expvar"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"time"

	"example.com/cases/nomodulefromtool/app/logging"
	"example.com/cases/nomodulefromtool/app/notes"
	"example.com/cases/nomodulefromtool/app/usecase"
	"example.com/cases/nomodulefromtool/app/web"
	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

type (
	caller  = capability.Caller[notes.Viewer]
	handler = func(context.Context, caller, string) (string, error)
)

type counter interface{ Count() error }

func deep(c counter) { func() { c.Count() }() }

var calls = expvar.NewInt("calls")

// also runs a capability, and does something beside it.
func also(c usecase.Capability, extra func(context.Context, notes.Viewer, string)) (usecase.Contract, mcpadapter.Options, handler) {
	return c.Contract(), mcpadapter.Options{}, func(ctx context.Context, who caller, in string) (string, error) {
		extra(ctx, who.Viewer, in)
		return c.Run(ctx, who, in)
	}
}

func main() {
	db, _ := sql.Open("sqlite", "notes.db")
	s := notes.New(db)
	var options mcpadapter.Options
	show := func(name string) usecase.Capability { return usecase.Show(name, s) }
	plain, other, twice, nested := show("plain"), show("other"), show("twice"), usecase.Nested(s)
	first, shaped := show("first"), show("shaped")

	mcpadapter.NewHandler(mcpadapter.Config[notes.Viewer]{},
		mcpadapter.ToTool(plain.Contract(), options, plain.Run),
		mcpadapter.ToTool(nested.Contract(), options, nested.Run),
		mcpadapter.ToTool(twice.Contract(), options, func(ctx context.Context, who caller, in string) (string, error) {
			if out, err := twice.Run(ctx, who, in); err == nil {
				return out, nil
			}
			return twice.Run(ctx, who, in)
		}),
		mcpadapter.ToTool(shaped.Contract(), options, func(ctx context.Context, who caller, in string) (string, error) {
			start := time.Now()
			if _, err := notes.ParseID(in); err != nil || who.Viewer.Anonymous() {
				return "", err
			}
			out, err := shaped.Run(ctx, who, in)
			if errors.Is(err, notes.ErrMissing) {
				return "", errors.New("not found")
			}
			var table notes.Table
			notes.Twice(func() { table.Add(out) })
			calls.Add(1)
			slog.InfoContext(ctx, "shown", "took", time.Since(start))
			logging.Info(who.Viewer, "shown")
			return strings.ToUpper(s.Link(out)) + notes.Kind(in) + os.Getenv("SUFFIX"), err
		}),

		mcpadapter.ToTool(also(show("a"), func(ctx context.Context, v notes.Viewer, in string) { s.Show(ctx, v, in) })), // want `calls-module: the handler of tool "a" reaches the service of module notes outside any capability: .* -> Service.Show$`
		mcpadapter.ToTool(also(show("b"), func(context.Context, notes.Viewer, string) { go deep(s) })),                  // want `calls-module: .*"b".* deep -> deep.func1 -> Service.Count$`
		mcpadapter.ToTool(also(show("c"), func(_ context.Context, _ notes.Viewer, in string) { s.Pinned(in) })),         // want `calls-module: .*"c".*Service.Pinned$`
		mcpadapter.ToTool(also(show("d"), func(_ context.Context, v notes.Viewer, _ string) { notes.MayEdit(v) })),      // want `calls-module: .*"d".*MayEdit$`

		mcpadapter.ToTool(also(show("e"), func(context.Context, notes.Viewer, string) { db.Query("SELECT 1") })),                               // want `does-io: .*"e" reaches a database`
		mcpadapter.ToTool(also(show("f"), func(_ context.Context, _ notes.Viewer, in string) { http.Get(in) })),                                // want `does-io: .*"f" reaches the network`
		mcpadapter.ToTool(also(show("g"), func(context.Context, notes.Viewer, string) { defer os.ReadFile("cache") })),                         // want `does-io: .*"g" reaches the file system`
		mcpadapter.ToTool(also(show("h"), func(context.Context, notes.Viewer, string) { notes.Twice(func() { exec.Command("date").Run() }) })), // want `does-io: .*"h" reaches a process`

		mcpadapter.ToTool(also(show("i"), func(context.Context, notes.Viewer, string) { web.Page(httptest.NewRecorder(), nil) })), // want `calls-adapter: .*"i" calls an HTTP handler`

		mcpadapter.ToTool(first.Contract(), options, func(ctx context.Context, who caller, in string) (string, error) { // want `second-capability: .*"first" runs a second capability, "other"`
			other.Run(ctx, who, in)
			return first.Run(ctx, who, in)
		}),
		mcpadapter.ToTool(usecase.Define("mixed_up"), options, other.Run), // want `wrong-capability: .*"mixed_up" runs the capability of contract "other"`
		mcpadapter.ToTool(usecase.Define("echo"), options, func(_ context.Context, _ caller, in string) (string, error) { // want `no-capability: .*"echo"`
			return in, nil
		}),
	)
}

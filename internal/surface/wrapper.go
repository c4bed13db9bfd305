package surface

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
)

// A wrapper describes library functions that wrap a handler, or that make middleware.
type wrapper struct {
	ids  *regexp.Regexp
	does wrapping
}

type wrapping uint8

const (
	passes wrapping = iota
	stripsPrefix
	checksOrigin
	forwardsAddress // it takes the peer's address from a header
	chains          // it applies the middleware that it was given
	checksToken     // by itself, or with a function that it is given
	checksBasic
)

const (
	chiPackages   = `github\.com/go-chi/`
	echoPackages  = `github\.com/labstack/echo/v\d`
	fiberPackages = `github\.com/gofiber/`
)

// wrappers are tried in order. A function that none matches makes a route unresolved.
var wrappers = func() []wrapper {
	entry := func(does wrapping, ids ...string) wrapper {
		return wrapper{regexp.MustCompile("^(" + strings.Join(ids, "|") + ")"), does}
	}
	return []wrapper{
		entry(stripsPrefix, `net/http\.StripPrefix`),
		entry(checksOrigin, `net/http\.CrossOriginProtection\.Handler`, `github\.com/gin-contrib/cors\.New`, `github\.com/unrolled/secure\.`),
		entry(forwardsAddress, chiPackages+`chi(/v5)?/middleware\.RealIP`, `github\.com/gorilla/handlers\.ProxyHeaders`),
		entry(chains, `github\.com/justinas/alice\.`, chiPackages+`chi(/v5)?\.(Chain|Middlewares\.)`, echoPackages+`\.WrapMiddleware`,
			fiberPackages+`.*adaptor(/v2)?\.HTTPMiddleware`),
		entry(checksBasic, chiPackages+`chi(/v5)?/middleware\.BasicAuth`, `github\.com/gin-gonic/gin\.BasicAuth`,
			echoPackages+`/middleware\.BasicAuth`, fiberPackages+`fiber/v\d/middleware/basicauth\.`),
		entry(checksToken, chiPackages+`jwtauth(/v5)?\.Authenticator`,
			echoPackages+`/middleware\.(KeyAuth|JWT)`, `github\.com/labstack/echo-jwt`, fiberPackages+`(fiber/v\d/middleware/keyauth|contrib/(v3/)?jwt)\.`,
			`github\.com/auth0/go-jwt-middleware.*\.CheckJWT`, `github\.com/appleboy/gin-jwt.*\.MiddlewareFunc`),
		entry(passes, `net/http\.(TimeoutHandler|MaxBytesHandler|AllowQuerySemicolons)`, `golang\.org/x/net/http2/h2c\.`,
			chiPackages+`(chi(/v5)?/middleware|cors|httplog|httprate|render|jwtauth(/v5)?\.Verif)`,
			`github\.com/gin-gonic/gin\.`, `github\.com/gin-contrib/(cors|gzip|zap|requestid|sessions|logger|timeout|size|static|pprof|slog)`,
			echoPackages+`(\.WrapHandler|/middleware\.)`, `github\.com/labstack/echo-contrib/(echoprometheus|session)`,
			fiberPackages+`(fiber/v\d/middleware/|adaptor|contrib/(v3/)?(otel|fiberzap|fiberzerolog))`,
			`github\.com/gorilla/(handlers\.|mux\.CORS)`, `github\.com/rs/(cors|zerolog/hlog)\.`, `github\.com/alexedwards/scs/v2\.`,
			`go\.opentelemetry\.io/`, `github\.com/prometheus/client_golang/`, `github\.com/getsentry/sentry-go`, `github\.com/samber/slog-`,
			`github\.com/(NYTimes/gziphandler|klauspost/compress|felixge/httpsnoop)`, `github\.com/DataDog/dd-trace-go`, `gopkg\.in/DataDog/`),
	}
}()

func wrapperOf(maker *flow.Call) *wrapper {
	if plays(maker.Symbol, checksBearer) {
		return &wrapper{does: checksToken}
	}
	if i := slices.IndexFunc(wrappers, func(w wrapper) bool { return w.ids.MatchString(maker.ID) }); i >= 0 {
		return &wrappers[i]
	}
	return nil
}

// makerOf returns the call that made the function that c calls, or else c.
func makerOf(c *flow.Call) *flow.Call {
	for c.Fn != nil && c.Fn.From() != nil {
		c = c.Fn.From()
	}
	return c
}

// throughLibrary takes the request through a library's wrapper, and then calls next.
func (t *trip) throughLibrary(maker *flow.Call, next func()) {
	w := wrapperOf(maker)
	if w == nil {
		name := maker.Short()
		if maker.Fn != nil {
			name = "the function " + maker.Fn.Describe(1)
		}
		t.cannotSee(name)
		next()
		return
	}
	switch w.does {
	case stripsPrefix:
		outer := t.at
		t.at = t.at.strip(spellPath(maker.Arg(0)))
		next()
		t.at = outer
	case checksOrigin:
		t.onlyIf(t.Unknown(nil, guard.OriginTest, flow.FromRequest), next)
	case forwardsAddress:
		t.SetField(t.request, t.Unknown(nil, guard.ForwardedAddress, flow.FromRequest), "RemoteAddr")
		next()
	case chains:
		t.pipe(byWrapping, t.chained(maker), next)
	case checksToken:
		t.checkCredential(maker, Authorization, next)
	case checksBasic:
		t.checkCredential(maker, Basic, next)
	case passes:
		next()
	}
}

// chained returns the middleware that a chain was built from.
func (t *trip) chained(c *flow.Call) []use {
	var uses []use
	args := c.Params()
	if earlier := c.Receiver().From(); earlier != nil {
		uses = t.chained(earlier)
	}
	if strings.HasPrefix(c.Name, "Then") || strings.HasPrefix(c.Name, "Handler") {
		return uses
	}
	for _, arg := range args {
		if arg.Kind != flow.List {
			arg = flow.NewList(arg)
		}
		for _, item := range c.Items(arg) {
			uses = append(uses, use{middleware: item.Value, when: item.When})
		}
	}
	return uses
}

// checkCredential does what a library's guard does. If it was given a function
// that verifies, that decides; a skipper lets a request pass untested.
func (t *trip) checkCredential(maker *flow.Call, kind CredentialKind, next func()) {
	var verifier, skipper *flow.Value
	for _, arg := range maker.Params() {
		for _, item := range append(maker.Items(arg), flow.Item{Value: arg}) {
			if item.Value.Kind == flow.Func {
				verifier = item.Value
			}
			for _, field := range maker.Fields(item.Value) {
				switch field.Key.Text {
				case "Validator", "Authorizer":
					verifier = field.Value
				case "Skipper", "Next", "Filter":
					skipper = field.Value
				}
			}
		}
	}
	var passed []flow.Site
	pass := func() { passed = append(passed, t.Here()) }
	check := func() {
		credential := t.noteCredential(kind, "", newCredential(maker, 0, nil))
		present := t.Unknown(nil, guard.LibraryTest+maker.Short(), flow.FromRequest|flow.FromCredential)
		if verifier == nil {
			present.Mark(flow.FromLibrary)
		}
		t.onlyIf(present, func() { t.verify(verifier, credential, pass) })
	}
	if skipper == nil {
		check()
	} else {
		t.branch(t.callHandler(skipper), pass, check)
	}
	t.resume(passed, next)
}

// verify calls a function that is given a credential, and then next if that succeeds.
func (t *trip) verify(verifier, credential *flow.Value, next func()) {
	if verifier == nil {
		next()
		return
	}
	t.eachOption(verifier, func(fn *flow.Value) {
		if fn = fn.Unbox(); fn.Kind != flow.Func || fn.Sym.Body == nil {
			t.onlyIf(t.Unknown(nil, guard.LibraryTest+credential.Call.Short(), flow.FromCredential|flow.FromLibrary), next)
			return
		}
		args := t.argumentsFor(fn)
		for i, param := range fn.ParamTypes() {
			if param.ID == "string" {
				args[i] = credential
			}
		}
		results, sig := t.Call(fn, args...), fn.Sym.Body.Signature()
		var each func(int)
		each = func(i int) {
			switch {
			case i == len(sig.Results):
				next()
			case sig.TypeOf(sig.Results[i]).ID == "error":
				t.onlyIf(t.IsZero(results.Nth(i)), func() { each(i + 1) })
			case sig.TypeOf(sig.Results[i]).ID == "bool":
				t.onlyIf(results.Nth(i), func() { each(i + 1) })
			default:
				each(i + 1)
			}
		}
		each(0)
	})
}

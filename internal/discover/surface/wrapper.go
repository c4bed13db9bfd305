package surface

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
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
	stripsSlash    // from the end of the path
	replacesInPath // one text by another
	rewritesPath   // in a way that is not followed
	steersChi      // it changes the path that chi routes by
	appliesIf      // it applies the middleware that it was given to the requests that a function picks
	appliesUnless
	checksOrigin
	forwardsAddress // it takes the peer's address from a header
	chains          // it applies the middleware that it was given
	checksToken     // by itself, or with a function that it is given
	checksBasic
)

const (
	chiPackages   = `github\.com/go-chi/`
	chiMiddleware = chiPackages + `chi(/v5)?/middleware\.`
	echoPackages  = `github\.com/labstack/echo/v\d`
	fiberPackages = `github\.com/gofiber/`
)

// wrappers are tried in order. A function that none matches makes a route unresolved.
var wrappers = func() []wrapper {
	entry := func(does wrapping, ids ...string) wrapper {
		return wrapper{regexp.MustCompile("^(" + strings.Join(ids, "|") + ")"), does}
	}
	return []wrapper{
		entry(stripsPrefix, `net/http\.StripPrefix`, chiMiddleware+`StripPrefix`),
		entry(stripsSlash, echoPackages+`/middleware\.RemoveTrailingSlash$`),
		entry(replacesInPath, chiMiddleware+`PathRewrite`),
		entry(rewritesPath, echoPackages+`/middleware\.(Rewrite|(Add|Remove)TrailingSlash)`, fiberPackages+`fiber/v\d/middleware/rewrite\.`),
		entry(steersChi, chiMiddleware+`(CleanPath|StripSlashes|RedirectSlashes|URLFormat)`),
		entry(appliesIf, chiMiddleware+`Maybe`),
		entry(appliesUnless, fiberPackages+`fiber/v\d/middleware/skip\.`),
		entry(checksOrigin, `net/http\.CrossOriginProtection\.Handler`, `github\.com/gin-contrib/cors\.New`, `github\.com/unrolled/secure\.`),
		entry(forwardsAddress, chiMiddleware+`RealIP`, `github\.com/gorilla/handlers\.ProxyHeaders`),
		entry(chains, `github\.com/justinas/alice\.`, chiPackages+`chi(/v5)?\.(Chain|Middlewares\.)`, echoPackages+`\.WrapMiddleware`,
			fiberPackages+`.*adaptor(/v2)?\.HTTPMiddleware`),
		entry(checksBasic, chiMiddleware+`BasicAuth`, `github\.com/gin-gonic/gin\.BasicAuth`,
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

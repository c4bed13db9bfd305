package routeoracle

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A router lists what a combination can choose from on one library. Its template is in testdata.
type router struct {
	name     string
	patterns map[shape]string
	places   []string // of the guard
	reads    []string // ways for its own middleware to read the path
	stock    []string // middleware and switches that it comes with
}

type shape string

const (
	exact     shape = "/mcp"
	subtree   shape = "/mcp/x"
	parameter shape = "/acme/mcp"
	catchAll  shape = "/rpc"
	notFound  shape = "/lost"
)

var requestReads = []string{"r.URL.Path", "r.URL.Path", "r.URL.EscapedPath()", "r.RequestURI"}

var routers = []router{
	{
		name: "nethttp", patterns: map[shape]string{exact: "/mcp", subtree: "/mcp/", parameter: "/{tenant}/mcp", catchAll: "/"},
		places: []string{"outside", "group", "route", "beside"}, reads: requestReads, stock: []string{"", "timeout"},
	},
	{
		name: "chi", patterns: map[shape]string{exact: "/mcp", subtree: "/mcp/*", parameter: "/{tenant}/mcp", catchAll: "/*", notFound: ""},
		places: []string{"outside", "use", "group", "route", "beside", "library"}, reads: requestReads,
		stock: []string{"Recoverer", "CleanPath", "CleanPath", "StripSlashes", "URLFormat", "RedirectSlashes"},
	},
	{
		name: "gorilla", patterns: map[shape]string{exact: "/mcp", subtree: "/mcp/", parameter: "/{tenant}/mcp", catchAll: "/", notFound: ""},
		places: []string{"outside", "use", "late", "group", "route", "beside"}, reads: requestReads, stock: []string{"", "SkipClean", "StrictSlash"},
	},
	{
		name: "httprouter", patterns: map[shape]string{exact: "/mcp", subtree: "/mcp/*rest", notFound: ""},
		places: []string{"outside", "route", "beside"}, reads: requestReads, stock: []string{""},
	},
	{
		name: "gin", patterns: map[shape]string{exact: "/mcp", subtree: "/mcp/*rest", parameter: "/:tenant/mcp", notFound: ""},
		places: []string{"outside", "use", "late", "group", "route", "after", "beside"},
		reads:  []string{"c.Request.URL.Path", "c.Request.URL.Path", "c.FullPath()", "c.Request.RequestURI"},
		stock:  []string{"", "RemoveExtraSlash", "RedirectFixedPath", "UseRawPath"},
	},
	{
		name: "echo", patterns: map[shape]string{exact: "/mcp", subtree: "/mcp/*", parameter: "/:tenant/mcp", catchAll: "/*", notFound: "/*"},
		places: []string{"outside", "pre", "use", "late", "group", "route", "beside", "library", "forgiving"},
		reads:  []string{"c.Request().URL.Path", "c.Request().URL.Path", "c.Path()", "c.Request().URL.String()"},
		stock:  []string{"Recover", "RemoveTrailingSlash"},
	},
	{
		name: "fiber", patterns: map[shape]string{exact: "/mcp", subtree: "/mcp/*", parameter: "/:tenant/mcp", catchAll: "/*"},
		places: []string{"use", "late", "group", "route", "after", "beside", "prefix", "list", "all", "library", "forgiving"},
		reads:  []string{"c.Path()", "c.Path()", "c.OriginalURL()"}, stock: []string{"", "", "CaseSensitive", "StrictRouting"},
	},
}

// exemptions say for which requests a guard asks for nothing. PATH is the request's, and MOUNT the route's.
var exemptions = []string{
	`false`, `PATH == "/health"`, `PATH == MOUNT`, `slices.Contains([]string{"/health", "/public/"}, PATH)`,
	`strings.HasPrefix(PATH, "/public/")`, `strings.HasPrefix(path.Clean(PATH), "/public/")`, `strings.HasSuffix(PATH, ".css")`,
	`strings.Contains(PATH, "/health")`, `path.Ext(PATH) == ".css"`, `path.Base(PATH) == "health"`, `strings.Split(PATH+"/", "/")[1] == "public"`,
	`strings.SplitN(strings.TrimPrefix(PATH, "/"), "/", 2)[0] == "public"`, `publicPattern.MatchString(PATH)`,
	`PATH != MOUNT`, `!strings.EqualFold(PATH, MOUNT)`, `!strings.HasPrefix(PATH, MOUNT)`, `!strings.HasPrefix(strings.ToLower(PATH), MOUNT)`,
	`!strings.Contains(PATH, "/mcp")`, `strings.TrimSuffix(PATH, "/") != MOUNT`,
}

// soughtTexts are those that the exemptions look for.
var soughtTexts = []string{"/health", "/public/", ".css"}

// A combination is one listener with one route to an MCP handler.
type combination struct {
	Number                     int
	Router, Place, Stock, SDK  string
	Pattern, Group, Strip      string
	Rival                      string // the method of a route for /health, if there is one
	PostOnly, Subtree, NoRoute bool
	Exempt                     string

	path string // of a request that gets to the handler
}

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

func combine(random *rand.Rand, number int) combination {
	r := routers[number%len(routers)]
	c := combination{
		Number: number, Router: r.name, Place: pick(random, r.places...), Stock: pick(random, r.stock...), SDK: pick(random, "goSDK", "mcpGo"),
		Rival: pick(random, "", "GET", "POST"), PostOnly: random.IntN(3) == 0,
	}
	form := pick(random, exact, exact, subtree, parameter, catchAll, notFound)
	if _, has := r.patterns[form]; !has {
		form = exact
	}
	c.Pattern, c.Subtree, c.NoRoute = r.patterns[form], form == subtree || form == catchAll, form == notFound
	if c.NoRoute && (c.Place == "group" || c.Place == "route" || c.Place == "after") {
		c.Place = "outside"
	}
	if c.Place == "group" || !c.NoRoute && r.name != "httprouter" && random.IntN(4) == 0 {
		c.Group = "/api"
	}
	if r.name != "fiber" && random.IntN(5) == 0 {
		c.Strip = "/v1"
	}
	c.path = c.Strip + c.Group + string(form)

	reads := r.reads
	if c.Place == "outside" {
		reads = requestReads
	}
	mount := pick(random, "", c.Strip) + c.Group + strings.TrimSuffix(string(form), "/x")
	c.Exempt = strings.NewReplacer("PATH", pick(random, reads...), "MOUNT", fmt.Sprintf("%q", mount)).Replace(pick(random, exemptions...))
	return c
}

package surface

import (
	"net/http"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A routerKind describes a router library.
type routerKind struct {
	packages []string
	// receivers are the types of its routers and groups; "" stands for the package's functions.
	receivers []string
	// verbs tell what their methods do, by name.
	verbs map[string]routeModel
	// context is the type that it gives to handlers, if it has one, and getters tell what its methods do.
	context string
	getters map[string]routeModel
	// header and queries name the methods of that type which read a header and a query parameter.
	header  string
	queries []string
	// setsHeader names the one that sets a header of the response.
	setsHeader string
	// newError names the function that makes an error with a status, for the router to send.
	newError string
	// embeds is the field in which its router holds the group that has the methods.
	embeds string
	// request is the field of that type which holds the http.Request.
	request string
	// fallbacks are the fields that hold the handlers of requests which match no route. They pass no middleware.
	fallbacks []string

	passing passing
	// handlerFirst says that a route's handler is given before its middleware.
	handlerFirst bool
	// lateUse tells whether middleware also applies to the routes that were added before it.
	lateUse func(*router) bool
	// usesByPrefix says that a group's middleware applies to every later route with its prefix.
	usesByPrefix bool
	// usesEarly says that the middleware of the router itself runs before a route is picked.
	usesEarly bool

	// routesBy returns the form of a request's path that is matched with patterns, or "" if the request is turned away.
	routesBy func(*router, *probe) string
	// lenient says that case and a trailing slash do not matter, unless the router is told otherwise.
	lenient bool
	// addsSlash says that a slash is put between a prefix and a pattern that lacks one.
	addsSlash bool
	// mountsGroups says that a group gets all that lies below its prefix.
	mountsGroups bool
	// firstWins says that the first route to match is picked, and not the most specific.
	firstWins bool
	// mostSpecificWins says that a route takes all its requests from one for a subtree around it, whatever their order.
	mostSpecificWins bool
	// refusesMethods says that a request for a known path, with another method, does not get to the fallback.
	refusesMethods bool
}

// passing tells how middleware passes a request on.
type passing uint8

const (
	byWrapping      passing = iota // it is given the next handler, and calls it
	unlessAborted                  // the next handler runs unless it aborts
	onlyAfterAsking                // the next handler runs if it calls Next
)

var (
	knownRouters []*routerKind
	// requestTypes are the parameters that make a function an HTTP handler.
	requestTypes = []string{"net/http.ResponseWriter"}
)

// An initialiser would be a cycle, since models look up their router.
func init() {
	knownRouters = []*routerKind{serveMuxKind(), chiKind(), ginKind(), echoKind(), gorillaKind(), fiberKind(), httprouterKind()}
	for _, kind := range knownRouters {
		for _, pkg := range kind.packages {
			if kind.context != "" {
				requestTypes = append(requestTypes, pkg+"."+kind.context)
			}
		}
	}
}

func always(*router) bool { return true }
func never(*router) bool  { return false }

func kindOf(pkg string) *routerKind {
	for _, kind := range knownRouters {
		if slices.Contains(kind.packages, pkg) {
			return kind
		}
	}
	return nil
}

func describeRouter(sym *flow.Symbol) routeModel {
	switch kind := kindOf(sym.Pkg); {
	case kind == nil:
		return nil
	case slices.Contains(kind.receivers, sym.Recv):
		return kind.verbs[sym.Name]
	case kind.isContext(sym):
		return kind.getters[sym.Name]
	}
	return nil
}

// The parts of a request that are read by name.
const (
	headerPart = "header"
	queryPart  = "parameter"
)

// partRead returns the part of a request that a function reads by name, or "".
func partRead(sym *flow.Symbol) string {
	switch kind := kindOf(sym.Pkg); {
	case sym.ID == "net/http.Header.Get", sym.ID == "net/http.Header.Values", kind.isContext(sym) && sym.Name == kind.header:
		return headerPart
	case sym.ID == "net/url.Values.Get", sym.ID == "net/http.Request.FormValue", kind.isContext(sym) && slices.Contains(kind.queries, sym.Name):
		return queryPart
	}
	return ""
}

// isContext reports whether sym is a method of the type that the router gives to handlers. It accepts a nil kind.
func (kind *routerKind) isContext(sym *flow.Symbol) bool {
	return kind != nil && sym.Recv != "" && sym.Recv == kind.context
}

// methodRoutes returns the verbs that are named after HTTP methods, with others.
func methodRoutes(spell func(string) string, others map[string]routeModel) map[string]routeModel {
	for _, method := range []string{
		http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodHead, http.MethodOptions,
	} {
		others[spell(method)] = addsRoute(method)
	}
	return others
}

func capitalized(method string) string { return method[:1] + strings.ToLower(method[1:]) }

// IsRouter reports whether a package is that of a known router, other than net/http.
func IsRouter(pkg string) bool { return pkg != "net/http" && kindOf(pkg) != nil }

package routing

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A RouterKind describes a router library.
type RouterKind struct {
	Packages []string
	// Receivers are the types of its routers and groups; "" stands for the package's functions.
	Receivers []string
	// Route is the one of those, if any, that stands for a route which is made in steps.
	Route string
	// Verbs tell what their methods do, by name.
	Verbs map[string]Verb
	// Context is the type that it gives to handlers, if it has one, and Getters tell what its methods do.
	Context string
	Getters map[string]Verb
	// Header and Queries name the methods of that type which read a header and a query parameter.
	Header  string
	Queries []string
	// SetsHeader names the one that sets a header of the response.
	SetsHeader string
	// NewError names the function that makes an error with a status, for the router to send.
	NewError string
	// Embeds is the field in which its router holds the group that has the methods.
	Embeds string
	// Request is the field of that type which holds the http.Request.
	Request string
	// Fallbacks are the fields that hold the handlers of requests which match no route. They pass no middleware.
	Fallbacks []string

	Passing Passing
	// HandlerFirst says that a route's handler is given before its middleware.
	HandlerFirst bool
	// LateUse tells whether middleware also applies to the routes that were added before it.
	LateUse func(*Router) bool
	// UsesByPrefix says that a group's middleware applies to every later route with its prefix.
	UsesByPrefix bool
	// UsesEarly says that the middleware of the router itself runs before a route is picked.
	UsesEarly bool

	// RoutesBy returns the form of a request's path that is matched with patterns, or "" if the request is turned away.
	RoutesBy func(*Router, *Probe) string
	// RoutedPath is the field, if any, by which own code can change the path that is matched.
	RoutedPath string
	// TakesOptions says that its switches are in a struct that the constructor is given, and not in the router.
	TakesOptions bool
	// CaseOption and SlashOption name the switches, if any, without which case and a trailing slash do not matter.
	CaseOption, SlashOption string
	// LoosePrefixes is the package, if any, in which a prefix may end in the middle of a segment.
	LoosePrefixes string
	// AddsSlash says that a slash is put between a prefix and a pattern that lacks one.
	AddsSlash bool
	// MountsGroups says that a group gets all that lies below its prefix.
	MountsGroups bool
	// FirstWins says that the first route to match is picked, and not the most specific.
	FirstWins bool
	// MostSpecificWins says that a route takes all its requests from one for a subtree around it, whatever their order.
	MostSpecificWins bool
	// RefusesMethods says that a request for a known path, with another method, does not get to the fallback.
	RefusesMethods bool
}

// Passing tells how middleware passes a request on.
type Passing uint8

// The ways to pass a request on.
const (
	ByWrapping      Passing = iota // it is given the next handler, and calls it
	UnlessAborted                  // the next handler runs unless it aborts
	OnlyAfterAsking                // the next handler runs if it calls Next
)

// The parts of a request that are read by name.
const (
	headerPart = "header"
	queryPart  = "parameter"
)

// partRead returns the part of a request that a function reads by name, or "".
func (k *catalog) partRead(sym *flow.Symbol) string {
	switch kind := k.kindOf(sym.Pkg); {
	case sym.ID == "net/http.Header.Get", sym.ID == "net/http.Header.Values", kind.isContext(sym) && sym.Name == kind.Header:
		return headerPart
	case sym.ID == "net/url.Values.Get", sym.ID == "net/http.Request.FormValue", kind.isContext(sym) && slices.Contains(kind.Queries, sym.Name):
		return queryPart
	}
	return ""
}

// isContext reports whether sym is a method of the type that the router gives to handlers. It accepts a nil kind.
func (kind *RouterKind) isContext(sym *flow.Symbol) bool {
	return kind != nil && sym.Recv != "" && sym.Recv == kind.Context
}

package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// MetadataPath is where a server's OAuth protected-resource metadata is served.
const MetadataPath = "/.well-known/oauth-protected-resource"

// OpenAPIPath is where restadapter describes an API.
const OpenAPIPath = "/openapi.json"

// Binding tells who can connect to a listener.
type Binding uint8

// The bindings.
const (
	UnknownBinding Binding = iota
	Loopback
	EveryInterface
	Socket // a Unix socket
)

// Routes is the HTTP side of a program. A package has none, since the wiring is missing.
type Routes struct {
	// Endpoints are sorted by where they are mounted.
	Endpoints []*Endpoint
	// PublicPaths skip a guard on a listener that serves MCP, or are in a list that the settings name.
	PublicPaths []PublicPath
	// UnreadTests let a request past such a guard by its path, in a way that is not understood.
	UnreadTests []Guard
	// UnreadLists are the lists that the settings name in a linked package, but that hold no path.
	UnreadLists   []string
	SessionChecks []SessionCheck
}

// An Endpoint is one way for an HTTP request to get to an SDK's handler.
type Endpoint struct {
	Route
	// Transport makes the SDK's handler.
	Transport *Transport
	Listener  *Listener // nil if none was found
	Guard     Verdict
	// GuardLabel says that in a few words.
	GuardLabel string
	// Unseen says that a request passes code on its way that cannot be seen into.
	Unseen bool
	// Unguarded are the task tools, resources and prompts that anyone can run, although the tools have a guard.
	Unguarded []*Tool
	// OnlyBackstop says that a stranger who gets in is shown to gain nothing: each tool refuses,
	// does nothing, or only asks another service with the credential that the caller brings.
	OnlyBackstop bool
	// LeftToImporter says that a library returns it with no guard, which its importer may add.
	LeftToImporter bool
	// Returned is where a library returns the handler that holds it, or zero.
	Returned summary.Position
	// OAuth is nil unless it takes an authorization server's tokens.
	OAuth *OAuth
	// Responders are the functions on the way to it that answer a request.
	Responders []*summary.Func
}

// A Route is where an endpoint is mounted, and what its SDK does with a request there.
type Route struct {
	// Path is the pattern that it is mounted on, with settings at their defaults.
	// A part that is not known is a [words.Hole].
	Path    string
	Subtree bool             // the pattern also matches longer paths
	Methods []string         // empty for any
	Pos     summary.Position // where it is mounted, or else served
	// Spelling is the target of a request that gets there past a guard which holds for the path itself, or "".
	Spelling string
	// AnswersOnly lists the paths that the SDK's handler answers, if it is mounted where no request for them gets to it.
	AnswersOnly []string
	// UpToImporter says that it is a library's, and that its importer has a say in who gets there.
	UpToImporter bool
	// InTools says that the guard is in the handler of every tool.
	InTools bool
	// ChecksHost says that the SDK refuses a foreign Host header on a loopback connection.
	ChecksHost bool
	// HostCheckedSince is the version of the SDK from which it does that by default.
	HostCheckedSince string
}

// Label names the endpoint in a message or a list.
func (r *Route) Label() string { return cmp.Or(Show(r.Path), "{?}") }

// Covers reports whether a request for path, on the same listener, matches the pattern.
func (r *Route) Covers(path string) bool {
	return path == r.Path || r.Subtree && strings.HasPrefix(path, strings.TrimRight(r.Path, "/*")+"/")
}

// SharesServer reports whether two endpoints lead to the same MCP server.
func (e *Endpoint) SharesServer(other *Endpoint) bool {
	return e.Transport == other.Transport || slices.ContainsFunc(e.Transport.Servers, func(s *Server) bool {
		return slices.Contains(other.Transport.Servers, s)
	})
}

// A Listener is a call that serves HTTP. Its methods accept nil.
type Listener struct {
	Pos summary.Position
	// Address is the one that it has by default. A part that is not known is a [words.Hole].
	Address string
	Binding Binding
}

// Label spells the address for a message or a list.
func (l *Listener) Label() string {
	if l == nil {
		return "{?}"
	}
	if host, unset := strings.CutSuffix(l.Address, ":0"); unset {
		return Show(host) + ":{?}" // a port that has to be given
	}
	return Show(l.Address)
}

// Is reports whether the listener is known to have this binding by default.
func (l *Listener) Is(binding Binding) bool { return l != nil && l.Binding == binding }

// IsLocal reports whether by default only this machine can connect.
func (l *Listener) IsLocal() bool { return l.Is(Loopback) || l.Is(Socket) }

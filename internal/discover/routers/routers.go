// Package routers describes the HTTP routers that mcplint knows, and the stock middleware of libraries.
package routers

import (
	"net/http"
	"path"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
)

// All returns the descriptions.
func All() routing.Routers {
	return routing.Routers{
		Kinds:    []*routing.RouterKind{serveMux, chi, gin, echo, gorilla, fiber, httprouter},
		Wrappers: wrappers, SessionReaders: sessionReaders, StatusSetters: []string{"github.com/go-chi/render.Status"},
	}
}

// addsRoute is for any method, or for those among its arguments.
var addsRoute = routing.AddsRoute("")

// methodRoutes returns the verbs that are named after HTTP methods, with others.
func methodRoutes(spell func(string) string, others map[string]routing.Verb) map[string]routing.Verb {
	for _, method := range []string{
		http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodHead, http.MethodOptions,
	} {
		others[spell(method)] = routing.AddsRoute(method)
	}
	return others
}

func capitalized(method string) string { return method[:1] + strings.ToLower(method[1:]) }

func always(*routing.Router) bool { return true }

func never(*routing.Router) bool { return false }

// The forms of the path that routers go by.

func byPlainPath(_ *routing.Router, p *routing.Probe) string { return p.Plain }

func byEscapedPath(_ *routing.Router, p *routing.Probe) string { return p.Escaped }

func isClean(p string) bool { return p == "/" || path.Clean(p) == strings.TrimSuffix(p, "/") }

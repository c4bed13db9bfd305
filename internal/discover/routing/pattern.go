package routing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// SpellPath returns a path with each setting at its default.
func SpellPath(v *flow.Value) string {
	path := slices.MaxFunc(guard.Spell(v), func(a, b string) int {
		return cmp.Or(strings.Count(b, flow.Hole)-strings.Count(a, flow.Hole), len(a)-len(b))
	})
	// path.Join of a setting is spelled before it is cleaned.
	for strings.HasPrefix(path, "//") {
		path = path[1:]
	}
	return path
}

// splitPattern returns the method of a pattern such as "POST /mcp", if it has one, and the rest.
func splitPattern(pattern string) (method, path string) {
	if i := strings.IndexAny(pattern, " \t"); i >= 0 {
		return pattern[:i], strings.TrimLeft(pattern[i:], " \t")
	}
	return "", pattern
}

func joinPaths(prefix, path string) string {
	if strings.HasPrefix(path, "/") {
		prefix = strings.TrimSuffix(prefix, "/")
	}
	return prefix + path
}

// A place is what the routers so far have made of the request.
type place struct {
	stripped string // prefixes that have been removed from the path
	// mounted is the prefix that routers of one kind disregard, although the path still has it.
	mounted      string
	mountedIn    *RouterKind
	router       *RouterKind // of the last router
	path, method string
	pattern      string // of the last route, as its router spells it
	subtree      bool
	pos          summary.Position
	hops         *hop
}

// base returns what comes before the patterns of a router.
func (p place) base(kind *RouterKind) string {
	if kind == p.mountedIn {
		return p.mounted
	}
	return p.stripped
}

// misses reports whether no request for p matches a route. Patterns are compared up to their first variable part.
func (p place) misses(kind *RouterKind, r *route) bool {
	outer, inner := fixedPart(p.path), fixedPart(joinPaths(p.base(kind), r.path))
	return !strings.HasPrefix(outer, inner) && !strings.HasPrefix(inner, outer)
}

// within reports whether every request for p matches another route.
func (p place) within(other place) bool {
	if other.method != "" && other.method != p.method {
		return false
	}
	if prefix := strings.TrimSuffix(other.path, "*"); other.subtree && strings.HasSuffix(prefix, "/") {
		return strings.HasPrefix(p.path, prefix)
	}
	return p.path == other.path && !p.subtree
}

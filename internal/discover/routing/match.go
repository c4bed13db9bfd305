package routing

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// variablePart matches the wildcards and parameters of all routers' patterns.
var variablePart = regexp.MustCompile(`\{(?:[^{}]|\{[^{}]*\})*\}|\*\w*|:\w+\??`)

func isWildcard(part string) bool { return part[0] == '*' || strings.HasSuffix(part, "...}") }

// example returns a path that matches a pattern, with a word for each parameter.
func example(pattern, word string) string {
	return variablePart.ReplaceAllStringFunc(pattern, func(part string) string {
		if isWildcard(part) || part == "{$}" {
			return ""
		}
		return word
	})
}

// fixedPart returns a pattern up to its first part that is variable or not known.
func fixedPart(pattern string) string {
	return pattern[:strings.IndexAny(pattern+"*", "*{:"+flow.Hole)]
}

// expression returns a pattern as a regular expression.
func expression(pattern string) string {
	var b strings.Builder
	rest := 0
	for _, span := range variablePart.FindAllStringIndex(pattern, -1) {
		b.WriteString(regexp.QuoteMeta(pattern[rest:span[0]]))
		part := pattern[span[0]:span[1]]
		switch _, own, restricted := strings.Cut(part, ":"); {
		case isWildcard(part):
			b.WriteString(".*")
		case restricted && part[0] == '{':
			b.WriteString("(?:" + strings.TrimSuffix(own, "}") + ")")
		case part != "{$}":
			b.WriteString("[^/]+")
		}
		rest = span[1]
	}
	return b.String() + regexp.QuoteMeta(pattern[rest:])
}

// match reports whether the route takes a path, and returns what lies below its pattern.
func (r *route) match(root *Router, path string) (rest string, ok bool) {
	if r.expression == nil {
		pattern, below := r.path, "()"
		switch {
		case !r.subtree && root.ignoresSlash():
			pattern, below = strings.TrimSuffix(pattern, "/"), "/*()"
		case !r.subtree && r.isGroupsOwn():
			pattern, below = strings.TrimSuffix(pattern, "/"), "/?()"
		case r.subtree && (r.strips || root.ignoresSlash()) && !root.endsPrefixesAnywhere():
			pattern, below = strings.TrimRight(pattern, "/*"), "(/.*)?"
		case r.subtree:
			below = "(.*)"
		}
		flags := "(?s)"
		if root.ignoresCase() {
			flags = "(?is)"
		}
		var err error
		if r.expression, err = regexp.Compile(flags + "^" + expression(pattern) + below + "$"); err != nil {
			return "", false
		}
	}
	parts := r.expression.FindStringSubmatch(path)
	if parts == nil {
		return "", false
	}
	return cmp.Or(parts[len(parts)-1], "/"), true
}

// isGroupsOwn reports whether the route is the root of a group that is mounted, and so has its prefix with or without a slash.
func (r *route) isGroupsOwn() bool {
	return r.group != nil && r.group.kind.MountsGroups && r.group.prefix != "" && r.path == joinPaths(r.group.prefix, "/")
}

// admits returns whether a router gives a request to one of its routes.
func (r *Router) admits(chosen *route) func(*Probe) bool {
	return func(p *Probe) bool {
		routed := p.Routed
		if p.RoutedBy != r.kind {
			routed = r.kind.RoutesBy(r, p)
		}
		rest, ok := chosen.match(r, routed)
		if !ok || routed == "" || slices.ContainsFunc(r.routes, func(rival *route) bool { return r.prefers(rival, chosen, p.method, routed) }) {
			return false
		}
		if chosen.strips {
			p.Routed, p.RoutedBy = rest, r.kind
		}
		return true
	}
}

// prefers reports whether a rival may get a request that the chosen route matches.
func (r *Router) prefers(rival, chosen *route, method, path string) bool {
	// A path that is there for another method only is answered with 405, and is not left to a fallback.
	takesMethod := rival.method == "" || rival.method == method || chosen.fallback && r.kind.RefusesMethods
	switch {
	case rival.path == chosen.path && rival.method == chosen.method, rival.fallback, rival.isMiddleware, rival.passesOn && rival.answersAll(chosen):
		return false
	case r.kind.FirstWins && !chosen.fallback && rival.site.Time > chosen.site.Time:
		return false
	case !r.kind.FirstWins && !chosen.fallback && !rival.isNarrowerThan(chosen):
		return false
	case rival.group != nil && rival.group.swallows(path, chosen):
		return true
	case strings.Contains(rival.path, flow.Hole):
		return takesMethod && strings.HasPrefix(path, fixedPart(rival.path))
	}
	_, matches := rival.match(r, path)
	_, redirects := rival.match(r, path+"/")
	if !redirects && chosen.fallback {
		_, redirects = rival.match(r, strings.TrimSuffix(path, "/"))
	}
	return takesMethod && (matches || redirects && rival.path != chosen.path)
}

func (r *route) isNarrowerThan(other *route) bool {
	mine, theirs := len(fixedPart(r.path)), len(fixedPart(other.path))
	return mine > theirs || mine == theirs && (!r.subtree || r.method != "")
}

// swallows reports whether a group answers for all that lies below its prefix, a path included, and the route is not in it.
func (r *Router) swallows(path string, other *route) bool {
	return r.kind.MountsGroups && r.prefix != "" && strings.HasPrefix(path+"/", joinPaths(r.prefix, "/")) && !strings.HasPrefix(other.path, r.prefix)
}

// Option tells whether a switch of the router is on, with some settings or by default.
func (r *Router) Option(name string) flow.Answer {
	if r.options == nil || r.options.IsNil() {
		return flow.No
	}
	value := fieldAsSet(r.settled, r.options, name)
	if slices.ContainsFunc(value.Leaves(), func(v *flow.Value) bool { return v.Kind == flow.Bool && v.Int != 0 }) {
		return flow.Yes
	}
	return flow.Defaults().Truth(value)
}

// fieldAsSet returns what own code has put in a field of a router. The evaluator takes
// that for a default once a library is handed the router, but none changes it.
func fieldAsSet(at flow.Site, router *flow.Value, name string) *flow.Value {
	options := slices.Clone(at.Field(router, name).Options(at.Cond))
	for i := range options {
		for options[i].Value.Kind == flow.Setting && options[i].Value.Int == flow.ConfigSetting {
			options[i].Value = options[i].Value.Args[0]
		}
	}
	if len(options) == 0 {
		return flow.Nil()
	}
	return flow.Choose(options...)
}

// isOff reports whether the router has a switch of this name, and that is off.
func (r *Router) isOff(name string) bool { return name != "" && r.Option(name) == flow.No }

func (r *Router) ignoresCase() bool { return r.isOff(r.kind.CaseOption) }

func (r *Router) ignoresSlash() bool { return r.isOff(r.kind.SlashOption) }

func (r *Router) endsPrefixesAnywhere() bool { return r.pkg != "" && r.pkg == r.kind.LoosePrefixes }

// liesBelow tells whether middleware for a prefix gets every request for the route.
func (r *route) liesBelow(prefix string) flow.Answer {
	root := r.group.root()
	covering := &route{path: prefix, subtree: true, strips: true}
	if _, ok := covering.match(root, example(r.path, "\x01")); ok || strings.Trim(prefix, "/*") == "" {
		return flow.Yes
	}
	mine, theirs := fixedPart(r.path), fixedPart(prefix)
	if strings.Contains(r.path+prefix, flow.Hole) && (strings.HasPrefix(mine, theirs) || strings.HasPrefix(theirs, mine)) {
		return flow.Maybe
	}
	return flow.No
}

// answersAll reports whether the route gets every call of a tool that another does.
func (r *route) answersAll(other *route) bool {
	_, ok := r.match(r.group.root(), example(other.path, "\x01"))
	return ok && (r.subtree || !other.subtree) && (r.method == "" || r.method == cmp.Or(other.method, http.MethodPost))
}

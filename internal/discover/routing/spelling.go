package routing

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// A hop is one step at which a router, or middleware that steers one, looks at a request's path.
// The hops on the way to an endpoint tell which other spellings of its path get there.
type hop struct {
	before *hop
	path   *flow.Value // the request's, as middleware has left it by then
	admits func(*Probe) bool
}

// A Probe is a request with a known target on its way over the hops.
type Probe struct {
	method         string
	Plain, Escaped string // the path at this hop
	// Routed is what routers of one kind go by in place of the path, once a mount or middleware has set it.
	Routed   string
	RoutedBy *RouterKind
}

// AddHop notes a step that only the requests which it admits get over.
func (t *Trip) AddHop(admits func(*Probe) bool) {
	t.at.hops = &hop{before: t.at.hops, path: t.path(), admits: admits}
}

// path returns the request's path as it is now.
func (t *Trip) path() *flow.Value { return t.Here().Field(t.Incoming, "URL", "Path") }

// changePath does to the request's path what a library does.
func (t *Trip) changePath(form string, operands ...*flow.Value) {
	changed := guard.PathValue(form, append([]*flow.Value{t.path()}, operands...)...)
	t.SetField(t.Here().Field(t.Incoming, "URL"), changed, "Path")
}

// StripSlash takes a slash off the end of the request's path.
func (t *Trip) StripSlash() { t.changePath(guard.TrimSuffix, flow.NewString("/")) }

// IsIn reports whether the last router that the request has come to is of a kind.
func (t *Trip) IsIn(kind *RouterKind) bool { return t.at.router == kind }

// passes reports whether a request is known to get over this hop and those before it.
func (h *hop) passes(target guard.Target, p *Probe) bool {
	if h == nil {
		return true
	}
	if !h.before.passes(target, p) {
		return false
	}
	var known bool
	if p.Plain, known = target.Text(h.path); !known {
		return false
	}
	p.Escaped, _ = guard.Target(strings.ReplaceAll(string(target), "%", "%25")).Text(h.path)
	return h.admits(p)
}

// gets reports whether routers are known to take a request for a target to the endpoint.
func (e *Endpoint) gets(target guard.Target) bool {
	answersItself := e.ServesMetadata && strings.HasPrefix(target.Path(), model.MetadataPath)
	return !answersItself && e.hops.passes(target, &Probe{method: e.Method})
}

// settleTarget picks the request by which the endpoint is judged: the plain one, unless another spelling skips a guard.
func (e *Endpoint) settleTarget() {
	if below := path.Join(e.paths[0], "x"); e.Subtree && !e.gets(guard.Target(e.paths[0])) && e.gets(guard.Target(below)) {
		e.paths = []string{below} // another route has the top of its subtree
	}
	if len(e.Requests[0].Credentials) == 0 {
		return
	}
	tests := guard.PathTests(e.question())
	targets := slices.DeleteFunc(spellings(e.Path, tests), func(target guard.Target) bool { return !e.gets(target) })
	if open := guard.OpenTarget(e.question(), tests, targets); open != "" {
		e.paths, e.Spelling = []string{string(open)}, model.Show(string(open))
	}
}

// spellings returns the targets that may match a pattern and yet fare otherwise in some tests, the plainest first.
func spellings(pattern string, tests []guard.PathTest) []guard.Target {
	usual := example(pattern, "x")
	stem := strings.TrimSuffix(usual, "/")
	texts := []string{strings.ToUpper(usual), stem, stem + "/", stem + "//", stem + "/x", stem + "x", usual + ".json", usual + "?x"}
	var sought []string
	for _, test := range tests {
		if test.Match != model.Listed {
			text := test.Example()
			rooted := "/" + strings.TrimPrefix(text, "/")
			sought = append(sought, rooted)
			texts = append(texts, rooted, path.Join(rooted, "x"), example(pattern, path.Base(rooted)), stem+rooted, stem+"/x"+rooted, usual+text, usual+"?"+text)
		}
	}
	// An outer router or a guard may see the path from any segment on.
	for i := range len(usual) {
		if usual[i] != '/' {
			continue
		}
		if texts = append(texts, respell(usual[:i], usual[i:], sought)...); usual != stem {
			texts = append(texts, respell(usual[:i], usual[i:]+"x", sought)...) // cleaning drops a trailing slash
		}
	}
	var targets []guard.Target
	for _, text := range texts {
		if strings.HasPrefix(text, "/") {
			targets = append(targets, guard.Target(text))
		}
	}
	return targets
}

// respell returns other spellings of the tail of a path, some of them by way of the paths that a guard looks for.
func respell(head, tail string, sought []string) []string {
	texts := []string{head + "/" + tail, head + strings.ToUpper(tail)}
	if len(tail) > 1 {
		texts = append(texts, fmt.Sprintf("%s/%%%02x%s", head, tail[1], tail[2:]), head+"%2F"+tail[1:])
	}
	outOf := func(path, dots string) string {
		path = strings.TrimSuffix(path, "/")
		return path + strings.Repeat("/"+dots, strings.Count(path, "/"))
	}
	for _, whole := range sought {
		rest := "/" + strings.TrimPrefix(strings.TrimPrefix(whole, head+"/"), "/")
		texts = append(texts, head+rest, head+path.Join(rest, "x"), head+strings.TrimSuffix(rest, "/")+tail)
		for _, dots := range []string{"..", "%2e%2e"} {
			texts = append(texts, head+outOf(rest, dots)+tail, head+outOf(tail, dots)+rest, head+outOf(tail, dots)+path.Join(rest, "x"))
		}
	}
	return texts
}

// amongOwnRoutes narrows an endpoint to the requests that own code takes for its path, and not for another of these.
func (e *Endpoint) amongOwnRoutes(others []string) {
	under := func(target, own string) bool {
		return strings.HasPrefix(strings.ToLower(path.Clean(target))+"/", strings.ToLower(own))
	}
	own := e.Path
	e.hops = &hop{before: e.hops, path: guard.PathValue(guard.EscapedPath), admits: func(p *Probe) bool {
		plain := guard.Target(p.Plain).Path()
		return under(plain, own) && !slices.ContainsFunc(others, func(other string) bool { return len(other) > len(own) && under(plain, other) })
	}}
}

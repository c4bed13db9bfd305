package routeoracle

import (
	"cmp"
	"flag"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/model"
)

var caseCount = flag.Int("cases", 4, "how many cases of unguardedroute and failclosed to serve")

type tally struct{ cases, guarded, open, unprobed int }

// TestCases serves the rules' own cases, but for those that could reach beyond loopback.
func TestCases(t *testing.T) {
	root, all := newModule(t), read(t, must(filepath.Abs(cases)), "./unguardedroute/...", "./failclosed/...")
	write(t, root+"/loopback/loopback.go", must(os.ReadFile("testdata/loopback.go")))
	mains := slices.Concat(must(fs.Glob(os.DirFS(cases), "unguardedroute/*/main.go")), must(fs.Glob(os.DirFS(cases), "failclosed/*/main.go")))
	newRandom().Shuffle(len(mains), func(i, j int) { mains[i], mains[j] = mains[j], mains[i] })
	var sum tally
	var unfit []string
	for _, main := range mains {
		folder := path.Dir(main)
		if sum.cases == *caseCount {
			break
		}
		source, fit := copyCase(t, root, folder)
		if !fit {
			unfit = append(unfit, folder)
			continue
		}
		sum.cases++
		t.Run(folder, func(t *testing.T) {
			c := &liveCase{T: t, tally: &sum, source: source, record: all.record(t, folder)}
			c.check(build(t, root, folder))
		})
	}
	t.Logf("%d cases: %d endpoints held as guarded, %d as open, %d not probed; not fit to be run: %v", sum.cases, sum.guarded, sum.open, sum.unprobed, unfit)
}

// copyCase copies a case, confined to loopback, and returns all its source.
func copyCase(t *testing.T, root, folder string) (source string, fit bool) {
	fit = true
	err := fs.WalkDir(os.DirFS(cases), folder, func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			text := must(os.ReadFile(filepath.Join(cases, name)))
			confined := confine(text)
			source, fit = source+string(text), fit && confined != nil
			write(t, filepath.Join(root, name), confined)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return source, fit
}

type liveCase struct {
	*testing.T
	*tally
	source string
	record *model.Program
}

var (
	requiredVariable = regexp.MustCompile(`mustGetenv\("(\w+)"\)`)
	anyVariable      = regexp.MustCompile(`"([A-Z_]*(?:KEYS?|TOKEN|SECRET|PASSWORD))[",]`)
	pathLiteral      = regexp.MustCompile(`"(/[\w./-]+|\.[a-z]+)"`)
	wordLiteral      = regexp.MustCompile(`"([\w./:-]+)"`)
	variablePart     = regexp.MustCompile(`\{\$\}|\{\w+\.\.\.\}|\*\w*`)
)

func (c *liveCase) matches(pattern *regexp.Regexp, suffix string) []string {
	var texts []string
	for _, match := range pattern.FindAllStringSubmatch(c.source, -1) {
		texts = append(texts, match[1]+suffix)
	}
	return slices.Compact(slices.Sorted(slices.Values(texts)))
}

// check runs the case with as few secrets set as it starts with, and then with all.
func (c *liveCase) check(binary string) {
	addresses := map[string]bool{}
	for _, e := range c.record.Endpoints {
		if e.Listener != nil {
			addresses[e.Listener.Address] = true
		}
	}
	const value = "=a-secret-of-the-owner"
	few := serve(c.T, binary, c.matches(requiredVariable, value), len(addresses))
	all := serve(c.T, binary, slices.Concat(c.matches(requiredVariable, value), c.matches(anyVariable, value)), len(addresses))
	// A request may be what adds a route.
	for _, s := range few {
		if !s.isUp() {
			continue
		}
		for _, target := range c.matches(pathLiteral, "") {
			s.send(probe{method: http.MethodPost, target: target}, "", initialize)
		}
	}
	for _, e := range c.record.Endpoints {
		bare, configured := c.serverOf(e, few), c.serverOf(e, all)
		switch ways := c.waysIn(e); {
		case e.Guard.State == model.Guarded && cmp.Or(bare, configured) != "":
			c.guarded++
			c.checkGuarded(e, bare)
			c.checkGuarded(e, configured)
		case len(ways) > 0 && bare != "", len(ways) > 0 && configured != "" && !needsUnsetSecret(e):
			c.open++
			if !slices.ContainsFunc(ways, func(p probe) bool { return c.try(cmp.Or(bare, configured), e, p) != stopped }) {
				c.Errorf("%s: the guard of %s is shown as %q, but none of %v gets through", e.Pos, e.Label(), e.GuardLabel, ways)
			}
		default:
			c.unprobed++
		}
	}
}

// serverOf returns "" if the endpoint is not served with these settings.
func (c *liveCase) serverOf(e *model.Endpoint, servers map[string]server) server {
	if e.Listener != nil {
		if s := servers[e.Listener.Address]; s != "" && s.isUp() {
			return s
		}
	}
	return ""
}

func (c *liveCase) checkGuarded(e *model.Endpoint, s server) {
	if s == "" {
		return
	}
	for _, p := range append(probesFor(pathOf(e), c.matches(pathLiteral, "")), usualProbe(e)) {
		if got := c.try(s, e, p); (got == ran || got == answered && e.Transport.Kind == model.SSE) && !c.isExplained(e, p) {
			c.Errorf("%s: the guard of %s is shown as %q, but %s gets through", e.Pos, e.Label(), e.GuardLabel, p)
			return
		}
	}
}

// isExplained reports whether a probe may have got to another endpoint on the listener, which is judged by itself.
func (c *liveCase) isExplained(guarded *model.Endpoint, p probe) bool {
	target := guard.Target(p.target).Path()
	return slices.ContainsFunc(c.record.Endpoints, func(e *model.Endpoint) bool {
		beside := e != guarded && e.Listener.Label() == guarded.Listener.Label()
		isOpen := e.Guard.State != model.Guarded
		switch {
		case !beside:
			return false
		case p.target == pathOf(guarded):
			return isOpen && e.Path == guarded.Path
		}
		return target == pathOf(e) || isOpen && (e.Covers(target) || e.Covers(strings.ToLower(path.Clean(target))) || e.Spelling != "")
	})
}

// try returns the best outcome of calling each of the endpoint's tools.
func (c *liveCase) try(s server, e *model.Endpoint, p probe) (best outcome) {
	if e.Transport.Kind == model.SSE {
		return s.openSSE(p)
	}
	isServed := func(s *model.Server) bool {
		return len(e.Transport.Servers) == 0 || slices.ContainsFunc(e.Transport.Servers, func(own *model.Server) bool { return own.Pos == s.Pos })
	}
	tools := slices.DeleteFunc(slices.Clone(c.record.Tools), func(t *model.Tool) bool { return !slices.ContainsFunc(t.Servers, isServed) })
	if len(tools) == 0 {
		return s.call(p, anyTool)
	}
	for _, tool := range tools {
		if !slices.Contains(e.Unguarded, tool) {
			best = max(best, s.call(p, tool.Name))
		}
	}
	return best
}

func pathOf(e *model.Endpoint) string { return variablePart.ReplaceAllString(e.Path, "") }

func usualProbe(e *model.Endpoint) probe {
	p := probe{method: http.MethodPost, target: cmp.Or(e.Spelling, pathOf(e))}
	if e.Transport.Kind == model.SSE && !strings.Contains(e.Path, "message") && !slices.Contains(e.Methods, http.MethodPost) {
		p.method = http.MethodGet
	}
	return p
}

func needsUnsetSecret(e *model.Endpoint) bool {
	return slices.ContainsFunc(e.Guard.Lapses, func(l model.Lapse) bool { return l.Kind == model.Unset || l.Kind == model.EmptyToken })
}

var namedPart = regexp.MustCompile(`^the ([\w-]+) (header|parameter)$`)

// waysIn returns requests of which one gets in if the verdict is right. There are none if that takes a setting or a signature.
func (c *liveCase) waysIn(e *model.Endpoint) []probe {
	usual := usualProbe(e)
	with := func(header string) probe { return probe{usual.method, usual.target, header + "\r\n"} }
	takesCalls := e.Transport.Kind == model.SSE || len(e.Methods) == 0 || slices.Contains(e.Methods, http.MethodPost)
	if e.Guard.State == model.Unresolved || e.AnswersOnly != nil || !takesCalls {
		return nil
	} else if e.Guard.IsBare() {
		return []probe{usual}
	}
	var ways []probe
	for _, lapse := range e.Guard.Lapses {
		switch lapse.Kind {
		case model.Unset, model.EmptyToken, model.CarriesOn, model.Anonymous, model.FallsThrough:
			ways = append(ways, usual, with("Authorization: Bearer "), with("Authorization: Bearer forged"), with("Authorization: Basic Og=="))
		case model.Skippable:
			for _, value := range append(c.matches(wordLiteral, ""), "1", "true", "127.0.0.1", "10.0.0.1") {
				if part := namedPart.FindStringSubmatch(lapse.Setting); part != nil {
					ways = append(ways, with(part[1]+": "+value), probe{method: usual.method, target: usual.target + "?" + part[1] + "=" + value})
				}
			}
		}
	}
	return ways
}

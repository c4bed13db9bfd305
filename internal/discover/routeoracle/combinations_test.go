package routeoracle

import (
	"flag"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/template"

	"github.com/mcplint/mcplint/internal/model"
)

var combinations = flag.Int("combinations", 70, "how many listeners to generate")

var imports = map[string]string{
	"http": "net/http", "path": "path", "slices": "slices", "strings": "strings", "time": "time",
	"chi": "github.com/go-chi/chi/v5", "chiware": "github.com/go-chi/chi/v5/middleware",
	"echo": "github.com/labstack/echo/v4", "echoware": "github.com/labstack/echo/v4/middleware",
	"fiber": "github.com/gofiber/fiber/v3", "adaptor": "github.com/gofiber/fiber/v3/middleware/adaptor", "keyauth": "github.com/gofiber/fiber/v3/middleware/keyauth",
	"gin": "github.com/gin-gonic/gin", "mux": "github.com/gorilla/mux", "httprouter": "github.com/julienschmidt/httprouter",
}

var (
	templates  = template.Must(template.ParseFiles("testdata/program.tmpl"))
	qualifier  = regexp.MustCompile(`\b([a-z]+)\.[A-Z]`)
	blankLines = regexp.MustCompile(`\n\s*\n`)
)

func expand(t *testing.T, name string, data any) string {
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name, data); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func (c combination) function(t *testing.T) string {
	return blankLines.ReplaceAllString(fmt.Sprintf("func serve%d() {\n\thandler := %s()\n%s}\n", c.Number, c.SDK, expand(t, c.Router, c)), "\n")
}

func (c combination) file(t *testing.T) string {
	function := c.function(t)
	var lines []string
	for _, used := range qualifier.FindAllStringSubmatch(function, -1) {
		if path := imports[used[1]]; path != "" {
			lines = append(lines, fmt.Sprintf("import %s %q\n", used[1], path))
		}
	}
	return "package main\n" + strings.Join(slices.Compact(slices.Sorted(slices.Values(lines))), "") + function
}

func (c combination) fileName() string { return fmt.Sprintf("serve%d.go", c.Number) }

// TestCombinations puts routers, places for a guard, exemptions and stock middleware together at random, in one program.
func TestCombinations(t *testing.T) {
	root, random := newModule(t), newRandom()
	all := make([]combination, *combinations)
	for i := range all {
		all[i] = combine(random, i)
		write(t, filepath.Join(root, "oracle", all[i].fileName()), []byte(all[i].file(t)))
	}
	write(t, filepath.Join(root, "oracle", "main.go"), []byte(expand(t, "main", all)))

	servers := serve(t, build(t, root, "oracle"), nil, len(all))
	if len(servers) != len(all) {
		t.Fatalf("%d of %d listeners came up; -v shows the program's errors", len(servers), len(all))
	}
	byFile := map[string][]*model.Endpoint{}
	for _, e := range read(t, root, "./oracle").record(t, "oracle").Endpoints {
		if e.Listener != nil {
			name := filepath.Base(e.Listener.Pos.File)
			byFile[name] = append(byFile[name], e)
		}
	}
	states, spelt, sent := map[model.GuardState]int{}, 0, 0
	for _, c := range all {
		endpoints, probes := byFile[c.fileName()], probesFor(c.path, soughtTexts)
		if len(endpoints) != 1 {
			t.Errorf("%d endpoints are shown for\n%s", len(endpoints), c.function(t))
			continue
		}
		e := endpoints[0]
		if states[e.Guard.State]++; e.Spelling != "" {
			spelt++
		}
		if e.Guard.State == model.Unresolved {
			t.Logf("%s on %s, guard %s, exempting %s: %s", e.Label(), c.Router, c.Place, c.Exempt, e.GuardLabel)
		}
		if fault := disagreement(servers[strconv.Itoa(c.Number)], e, c.path, probes); fault != "" {
			t.Errorf("the guard of %s is shown as %q, but %s\n%s", e.Label(), e.GuardLabel, fault, c.function(t))
		}
		sent += len(probes)
	}
	t.Logf("%d listeners, up to %d probes: %d guarded, %d open (%d by another spelling only), %d unresolved",
		len(all), sent, states[model.Guarded], states[model.Open], spelt, states[model.Unresolved])
	// Saying that it does not know would always agree.
	if states[model.Unresolved]*200 > len(all) {
		t.Errorf("%d of %d endpoints are unresolved", states[model.Unresolved], len(all))
	}
}

// disagreement says what a server does that the verdict on its only endpoint rules out, or returns "".
func disagreement(s server, e *model.Endpoint, path string, probes []probe) string {
	runs := func(p probe) bool { return s.call(p, "run") == ran }
	if !runs(probe{http.MethodPost, path, "Authorization: Bearer sesame\r\n"}) && !runs(probe{http.MethodPost, path, "Authorization: Basic b3duZXI6c2VzYW1l\r\n"}) {
		return "not even its owner can run the tool at " + path
	}
	switch {
	case e.Guard.State == model.Unresolved:
	case e.Guard.State == model.Guarded:
		if i := slices.IndexFunc(probes, runs); i >= 0 {
			return probes[i].String() + " runs the tool"
		}
	case e.Spelling != "":
		if !runs(probe{method: http.MethodPost, target: e.Spelling}) {
			return "that request does not run the tool"
		}
	case !slices.ContainsFunc(probes, runs):
		return "no probe runs the tool"
	}
	return ""
}

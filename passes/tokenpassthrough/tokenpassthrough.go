// Package tokenpassthrough finds a caller's token on its way out of the program.
package tokenpassthrough

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/analyzer"
	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/surface"
	"github.com/mcplint/mcplint/internal/token"
)

//go:embed doc.md
var doc string

func check(name, summary string, house bool) *rule.Check {
	return &rule.Check{Name: name, Summary: summary, Severity: finding.Error, Scope: surface.ProgramScope, House: house}
}

var (
	forwarded = check("forwarded", "the token that the server accepts goes on in a request, or to a client of another service", false)
	logged    = check("logged", "the caller's token or key is written to a log", false)
	returned  = check("returned", "the caller's token or key is part of a tool's result or error", false)
	relayed   = check("relayed", "a server that verifies no token hands the caller's on", true)
)

// Rule finds a caller's token on its way out of the program.
var Rule = &rule.Rule{
	Name: "tokenpassthrough", Summary: "the caller's token is never forwarded, logged or returned", Doc: doc,
	Checks: []*rule.Check{forwarded, logged, returned, relayed}, Run: run,
}

// Analyzer runs the rule.
var Analyzer = analyzer.New(Rule)

func run(pass *rule.Pass) {
	var tally rule.Tally
	tracker := token.Track(pass.Model)
	for _, scene := range slices.Concat(tracker.Scenes, tracker.RoundTrips()) {
		j := judge{scene, &tally}
		j.deliveries()
		j.logs()
		j.results()
	}
	tally.Report(pass)
}

type judge struct {
	*token.Scene
	tally *rule.Tally
}

// report takes a message that goes on from the name of the tool or endpoint.
func (j judge) report(check *rule.Check, site flow.Site, last string, credential surface.Credential, message, help string) {
	stack := site.Stack()
	if len(stack) == 0 {
		return
	}
	j.tally.Add(check, j.Tool, site.Pos(), stack[len(stack)-1].Func.Name, func(who string) finding.Finding {
		if who == "" {
			who = "MCP endpoint " + j.Endpoints[0].Label()
		}
		f := finding.Finding{Message: who + " " + message, Help: help, Path: rule.Path(site, last)}
		if pos := credential.Value.Nth(0).From().Pos(); pos.IsValid() {
			f.Notes = []finding.Note{{Pos: pos, Message: "it comes in here"}}
		}
		return f
	})
}

func noun(credential surface.Credential) string {
	if credential.Kind == surface.APIKey {
		return "the caller's " + credential.Name
	}
	return "the caller's bearer token"
}

func (j judge) deliveries() {
	for _, d := range j.Deliveries() {
		if j.ToIssuer(d) {
			continue
		}
		message := "passes " + noun(d.Credential) + " to " + d.What
		if j.Accepts(d.Credential, d.Cond) {
			j.report(forwarded, d.Site, d.What, d.Credential, message+"; the receiver can replay it here, and cannot tell this server from the caller",
				"call the service with a credential of this server's own, or exchange the token for one issued for that service")
		} else {
			j.report(relayed, d.Site, d.What, d.Credential, message+" and never verifies it; only the receiver checks who is calling",
				"accept tokens issued for this server, and keep the credential for the service on the server")
		}
	}
}

func (j judge) logs() {
	for _, c := range j.Run.Calls {
		if !j.Library.Logs(c) && !prints(c) {
			continue
		}
		for _, arg := range printed(c) {
			if credential, ok := j.CarriedOrHeaders(c.Site, arg); ok && !j.foundMissing(c, arg) {
				j.report(logged, c.Site, c.Short(), credential, "writes "+noun(credential)+" to a log with "+c.Short()+"; whoever reads the log can act as the caller",
					"log the subject, a hash of the token or its first few characters instead")
				break
			}
		}
	}
}

// foundMissing reports whether arg is what a context holds under a key, in a branch that is taken when that is not the expected value.
func (j judge) foundMissing(c *flow.Call, arg *flow.Value) bool {
	test := c.Cond.Test
	if c.Cond.Holds || test == nil || test.Kind != flow.Choice {
		return false
	}
	var keys []string
	for _, lookup := range j.Run.Calls {
		if lookup.ID != "context.Context.Value" || lookup.Frame != c.Frame || lookup.Time > c.Time {
			continue
		}
		key, _ := flow.ContextKey(lookup.Arg(0))
		if lookup.Result == arg {
			return slices.Contains(keys, key)
		}
		if slices.ContainsFunc(lookup.Result.Alts, func(held flow.Alt) bool { return held.When == test.Alts[0].When }) {
			keys = append(keys, key)
		}
	}
	return false
}

// printed returns the arguments of a logger's call, with its format applied.
func printed(c *flow.Call) []*flow.Value {
	args := token.Operands(c)
	if n := len(args); n >= 2 && strings.HasSuffix(c.Name, "f") && args[n-2].Kind == flow.String && strings.Contains(args[n-2].Text, "%.") {
		return []*flow.Value{c.Format(args[n-2], args[n-1])}
	}
	return args
}

// prints reports whether a call writes to the program's own output.
func prints(c *flow.Call) bool {
	if strings.HasPrefix(c.ID, "fmt.Fprint") {
		return slices.ContainsFunc(c.Arg(0).Leaves(), func(w *flow.Value) bool { return w.Kind == flow.Global && strings.HasPrefix(w.Text, "os.Std") })
	}
	return strings.HasPrefix(c.ID, "fmt.Print") || c.ID == "print" || c.ID == "println"
}

func (j judge) results() {
	if j.Tool == nil {
		return
	}
	for _, frame := range j.Run.Frames {
		if !j.isHandler(frame) {
			continue
		}
		for _, ret := range frame.Returns {
			credential, ok := j.Encoded(ret.Site, flow.NewTuple(ret.Values...))
			if ok && !j.passesOn(frame, ret) {
				j.report(returned, ret.Site, "return", credential, "returns "+noun(credential)+"; it ends up in the model's context and the client's history",
					"leave the token out of results and errors")
			}
		}
	}
}

// isHandler reports whether a frame is of the tool's handler, or of one that this wraps.
func (j judge) isHandler(f *flow.Frame) bool {
	if f.Site.Frame == nil {
		return true
	}
	return j.isHandler(f.Site.Frame) && slices.ContainsFunc(f.Site.Frame.Returns, func(r flow.Return) bool { return returns(r, f) })
}

// passesOn reports whether a return only hands on what an inner handler has returned.
func (j judge) passesOn(frame *flow.Frame, ret flow.Return) bool {
	return slices.ContainsFunc(j.Run.Frames, func(inner *flow.Frame) bool { return inner.Site.Frame == frame && returns(ret, inner) })
}

// returns reports whether the results of a call, of which there are several, are returned as they are.
func returns(r flow.Return, call *flow.Frame) bool {
	return call.Result != nil && call.Result.Kind == flow.Tuple && len(r.Values) > 1 && slices.Equal(r.Values, call.Result.Args)
}

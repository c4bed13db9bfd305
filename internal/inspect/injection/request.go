package injection

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/trial"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
)

const otherHost = second + ".test"

// examineRequest judges an argument in the address of a request.
func (e *exam) examineRequest() {
	shape, ok := e.shape()
	if !ok || strings.HasPrefix(shape.text(), trial.Given) {
		return // another argument gives the host
	}
	before, after, _ := strings.Cut(strings.ToLower(shape.text()), first)
	_, rest, hasScheme := strings.Cut(before, "://")
	if before == "" || hasScheme && !strings.ContainsAny(rest, "/?") {
		e.examineHost()
		return
	}
	if hasScheme {
		rest = strings.TrimPrefix(rest[strings.IndexAny(rest, "/?"):], "//api.test")
	} else {
		rest = before
	}
	if e.isTakenAsAddress() && e.examineHost() {
		return
	}
	if apiRoot.MatchString(rest) && after == "" && names.WholeURL.Is(e.lastWord()) {
		e.noteChoice(model.ChosenPath, "")
	} else if e.carriesCredential(shape, false) {
		e.examineURLPath(rest, after)
	}
}

// apiRoot matches the start of a path that leaves a whole API open.
var apiRoot = regexp.MustCompile(`^(/(api|rest|v?\d[\w.]*))*/?$`)

// isTakenAsAddress reports whether the argument is resolved against a base, which an address with a host replaces.
func (e *exam) isTakenAsAddress() bool {
	for step := range e.source.Through() {
		if c := step.Value.From(); c != nil && (c.ID == "net/url.URL.ResolveReference" || c.ID == "net/url.URL.Parse") {
			return true
		}
	}
	return false
}

// examineHost reports whether the argument can send the request to any host.
func (e *exam) examineHost() bool {
	texts := []string{"https://" + otherHost + "/", otherHost, otherHost + "/", "@" + otherHost + "/"}
	hosts := []string{otherHost}
	found := e.hints()
	for _, lead := range found.leads {
		lead = strings.TrimRight(strings.TrimPrefix(lead, trial.Given), " /")
		texts = append(texts, lead+"."+otherHost+"/", lead+"@"+otherHost+"/", "https://"+lead+"."+otherHost+"/", "https://"+otherHost+"/"+lead)
	}
	for _, tail := range found.tails {
		texts = append(texts, otherHost+"/"+tail, "https://"+otherHost+"/"+tail)
		if !strings.HasPrefix(tail, ".") {
			hosts, texts = append(hosts, second+tail), append(texts, second+tail, "https://"+second+tail)
		}
	}
	goesElsewhere := func(a arrival) bool {
		address, err := url.Parse(a.text())
		return err == nil && slices.ContainsFunc(hosts, func(host string) bool { return strings.HasSuffix(address.Hostname(), host) })
	}
	for _, text := range texts {
		if _, ok := e.arrives(text, goesElsewhere); ok {
			e.noteChoice(model.ChosenHost, "")
			e.needsRun = true // whether the credential goes along may depend on the host
			e.escapes(model.FromHost, "host", []string{text}, func(a arrival) bool { return goesElsewhere(a) && e.carriesCredential(a, true) })
			return true
		}
	}
	return false
}

func (e *exam) examineURLPath(before, after string) {
	dresses := e.dresses()
	if strings.Contains(before, "?") {
		if isWholeQuery := strings.HasSuffix(before, "?") || strings.HasSuffix(before, "&"); !isWholeQuery {
			attack := first + "&" + second + "="
			e.escapes(model.FromURLPath, "query", dressed(dresses, attack), holds(attack))
		}
		return
	}
	climbs := func(a arrival) bool {
		return holds("/../"+second)(a) && !e.sink.refusesParents || holds("/"+second)(a) && !holds(first)(a)
	}
	if e.escapes(model.FromURLPath, "path", dressed(dresses, first+"/../"+second), climbs) || e.sink.refusesParents {
		return
	}
	// Ending the path early only matters if the code has put something after the argument.
	endsPath := func(a arrival) bool { return holds(first+"?"+second)(a) || holds(first+"#"+second)(a) }
	if after != "" && e.escapes(model.FromURLPath, "path", dressed(dresses, first+"?"+second, first+"#"+second), endsPath) || !e.House {
		return
	}
	e.escapes(model.ByParentName, "path of a request", []string{".."}, func(a arrival) bool {
		name, _, _ := strings.Cut(a.text(), "?")
		return strings.Contains(name+"/", "/../")
	})
}

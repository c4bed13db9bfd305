package guard

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/bdd"
	"github.com/mcplint/mcplint/internal/flow"
)

// skips returns the ways in which a caller can get round a guard by what it
// writes in its request. If there are none, doubt names a test that may be one.
func (l *logic) skips(admitted, refused bdd.Formula) (lapses []Lapse, doubt string) {
	tests := slices.DeleteFunc(l.testsOf(admitted), func(t numberedTest) bool {
		a := l.atoms[t.atom]
		fromRequest := t.Subject.Has(flow.FromRequest) || t.Other != nil && t.Other.Has(flow.FromRequest)
		return a.written == "" && (a.class != ofRequest && a.class != ofOrigin || isCredential(t.Subject) || !fromRequest)
	})
	// The caller in question is elsewhere, and calls a tool.
	given, chosen := map[int]bool{}, map[int]string{}
	for _, t := range tests {
		if a := l.atoms[t.atom]; a.written != "" {
			chosen[t.atom] = a.written
		} else if outcome, ok := l.forRemoteCall(a); ok {
			given[t.atom] = outcome
		} else if part := partWritten(t.Subject, 0); part != "" && (t.Other == nil || partWritten(t.Other, 0) != "") {
			chosen[t.atom] = part
		}
	}
	admitted, refused = l.Given(admitted, given), l.Given(refused, given)
	beyondCaller := func(i int) bool {
		return chosen[i] == "" && l.atoms[i].class != ofSetting && l.atoms[i].class != ofSetup
	}
	atRisk := l.Exists(refused, beyondCaller)
	sure := l.Without(l.Exists(admitted, beyondCaller), atRisk)
	for _, t := range tests {
		switch part := chosen[t.atom]; {
		case part != "" && l.skipsByDefault(t.atom, sure, atRisk):
			return []Lapse{{Kind: Skippable, Site: t.Site, Setting: part, When: "says so"}}, ""
		case l.flips(t.atom, admitted, refused) != bdd.False && (doubt == "" || part == ""):
			doubt = "its guard is skipped depending on " + t.Subject.Describe(0) + ", which a caller may control"
		}
	}
	return nil, doubt
}

// flips returns where one atom alone makes the difference between admission and refusal.
func (l *logic) flips(i int, admitted, refused bdd.Formula) bdd.Formula {
	yes, no := map[int]bool{i: true}, map[int]bool{i: false}
	return l.Or(l.And(l.Given(admitted, yes), l.Given(refused, no)), l.And(l.Given(admitted, no), l.Given(refused, yes)))
}

// skipsByDefault reports whether an atom opens the guard, other than after a setting such as -trust-proxy is changed.
func (l *logic) skipsByDefault(i int, admitted, refused bdd.Formula) bool {
	open := l.flips(i, admitted, refused)
	return open != bdd.False && !slices.ContainsFunc(l.dependsOn(open, ofSetting), func(setting int) bool {
		usual := map[int]bool{setting: l.atoms[setting].byDefault()}
		return l.Given(open, usual) == bdd.False && l.Given(refused, usual) != bdd.False
	})
}

var (
	harmlessMethod = regexp.MustCompile(`^(initialize|ping|server/discover|(tools|prompts|resources|resources/templates)/list|notifications/.*)$`)
	loopbackHost   = regexp.MustCompile(`^(127\.[\d.]*|\[?::1\]?|localhost):?$`)
)

// forRemoteCall tells how a test of the peer's address or of the MCP method comes out for a call of a tool from another machine.
func (l *logic) forRemoteCall(a *atom) (outcome, known bool) {
	// An atom with no text to equal holds if its subject is false.
	subject, text, whenNot := a.subject, a.equals, false
	if call := subject.From(); text == "" && call != nil {
		switch whenNot = true; {
		case call.Name == "IsLoopback":
			return whenNot, l.isPeer(call.Receiver())
		case call.ID == "strings.HasPrefix":
			subject, text = call.Arg(0), call.Arg(1).Text
		}
	}
	switch {
	case loopbackHost.MatchString(text):
		return whenNot, l.isPeer(subject)
	case subject.Kind == flow.Result && partWritten(subject, 0) != "":
		return false, false // a header need not name the method that the body has
	case text == "tools/call":
		return !whenNot, true
	}
	return whenNot, harmlessMethod.MatchString(text)
}

// isPeer reports whether v is made from the connection's own address, and from no other part of the request.
func (l *logic) isPeer(v *flow.Value) bool {
	peer, other := false, false
	l.end.Walk(v, func(v *flow.Value) bool {
		if v.Kind == flow.Field && v.Text == "RemoteAddr" {
			peer = true
			return false
		}
		other = other || v.Has(flow.FromRequest) && v.Kind == flow.Unknown && len(v.Args) == 0
		return v.Has(flow.FromRequest)
	})
	return peer && !other
}

// getters are the methods that return what a caller wrote, with what messages call that.
var getters = map[string]string{
	"Header.Get": "header", "Header.Values": "header", "Context.GetHeader": "header", "Ctx.Get": "header",
	"Values.Get": "parameter", "Values.Has": "parameter", "Request.FormValue": "parameter",
	"Context.Query": "parameter", "Context.GetQuery": "parameter", "Context.QueryParam": "parameter", "Ctx.Query": "parameter",
	"Request.UserAgent": "User-Agent header", "Request.Referer": "Referer header",
}

// partWritten names the part of the request by which a caller decides what v is, knowing no secret. It returns "" if there is none.
func partWritten(v *flow.Value, depth int) string {
	const maxDepth = 12
	if v = v.Unbox(); depth > maxDepth || !v.Has(flow.FromRequest) || isCredential(v) {
		return ""
	}
	switch v.Kind {
	case flow.Field:
		if v.Text == "RawQuery" || v.Text == "Host" && v.Args[0].Kind == flow.Unknown {
			return map[string]string{"RawQuery": "the query", "Host": "the Host header"}[v.Text]
		}
		return partWritten(v.Args[0], depth+1)
	case flow.Element, flow.HasKey:
		if holder := v.Args[0]; holder.Kind == flow.Field && holder.Text == "Header" && holder.Args[0].Kind == flow.Unknown {
			return namedPart(v.Args[1], "header")
		} else if call := holder.From(); call != nil && call.ID == "net/url.URL.Query" {
			return namedPart(v.Args[1], "parameter")
		}
		return partWritten(v.Args[0], depth+1)
	case flow.Length, flow.Cast, flow.Unknown, flow.Operation:
		if v.Text == ForwardedAddress {
			return "the X-Forwarded-For header"
		}
		return partAmong(v.Args, false, depth)
	case flow.Result:
		return partReturned(v.Call, depth)
	case flow.Choice:
		for _, alt := range v.Alts {
			if part := partWritten(alt.Value, depth+1); part != "" && callerSelects(alt.When, topOf(v), depth) {
				return part
			}
		}
	}
	return ""
}

func partReturned(call *flow.Call, depth int) string {
	if kind, ok := getters[call.Recv+"."+call.Name]; ok {
		if from := rootOf(call.Receiver()).From(); from != nil && from.Name != "Query" {
			return "" // of a response, say
		} else if len(call.Params()) == 0 {
			return "the " + kind
		}
		return namedPart(call.Arg(0), kind)
	}
	switch call.Pkg {
	case "strings", "strconv", "net/url":
		return partAmong(call.Args, false, depth)
	case "net", "net/netip", "regexp":
		if !strings.HasPrefix(call.Name, "Lookup") {
			return partAmong(call.Args, true, depth) // a range of addresses, or a pattern, is no secret
		}
	}
	return ""
}

// partAmong returns the part that the operands are made from, if each of the others is a constant or is public.
func partAmong(operands []*flow.Value, public bool, depth int) string {
	found := ""
	for _, operand := range operands {
		if part := partWritten(operand, depth+1); part != "" {
			found = part
		} else if !operand.Scalar() && (!public || operand.Has(flow.FromRequest)) {
			return ""
		}
	}
	return found
}

func namedPart(key *flow.Value, kind string) string {
	// The SDK checks its own headers, as that a session exists.
	name, ok := key.Str()
	if lower := strings.ToLower(name); !ok || strings.HasPrefix(lower, "mcp-") || strings.Contains(lower, "session") {
		return ""
	}
	return "the " + name + " " + kind
}

// callerSelects reports whether each branch from outer to c is decided by what the caller writes.
func callerSelects(c, outer *flow.Cond, depth int) bool {
	for outer = flow.Common(c, outer); c != outer; c = c.Parent {
		if c.Test.Kind != flow.Reached && partWritten(c.Test, depth+1) == "" ||
			c.Test.Kind == flow.Reached && !slices.ContainsFunc(c.Test.Alts, func(alt flow.Alt) bool { return callerSelects(alt.When, c.Parent, depth+1) }) {
			return false
		}
	}
	return true
}

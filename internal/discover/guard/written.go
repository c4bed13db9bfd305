package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
)

// otherGetters return what a caller wrote too, with what messages call that.
var otherGetters = map[string]string{
	"net/url.Values.Has": "parameter", "net/http.Request.UserAgent": "User-Agent header", "net/http.Request.Referer": "Referer header",
}

// partWritten names the part of the request by which a caller decides what v is, knowing no secret. It returns "" if there is none.
func (l *logic) partWritten(v *flow.Value, depth int) string {
	const maxDepth = 12
	if v = v.Unbox(); depth > maxDepth || !v.Has(flow.FromRequest) || isCredential(v) {
		return ""
	}
	switch v.Kind {
	case flow.Field:
		if v.Text == "RawQuery" || v.Text == "Host" && v.Args[0].Kind == flow.Unknown {
			return map[string]string{"RawQuery": "the query", "Host": "the Host header"}[v.Text]
		}
		return l.partWritten(v.Args[0], depth+1)
	case flow.Element, flow.HasKey:
		if holder := v.Args[0]; holder.Kind == flow.Field && holder.Text == "Header" && holder.Args[0].Kind == flow.Unknown {
			return namedPart(v.Args[1], "header")
		} else if call := holder.From(); call != nil && call.ID == "net/url.URL.Query" {
			return namedPart(v.Args[1], "parameter")
		}
		return l.partWritten(v.Args[0], depth+1)
	case flow.Length, flow.Cast, flow.Unknown, flow.Operation:
		if v.Text == ForwardedAddress {
			return "the X-Forwarded-For header"
		}
		return l.partAmong(v.Args, false, depth)
	case flow.Result:
		return l.partReturned(v.Call, depth)
	case flow.Choice:
		for _, alt := range v.Alts {
			if part := l.partWritten(alt.Value, depth+1); part != "" && l.callerSelects(alt.When, topOf(v), depth) {
				return part
			}
		}
	}
	return ""
}

func (l *logic) partReturned(call *flow.Call, depth int) string {
	if kind := cmp.Or(l.Reads(call.Symbol), otherGetters[call.ID]); kind != "" {
		if from := rootOf(call.Receiver()).From(); from != nil && from.Name != "Query" {
			return "" // of a response, say
		} else if len(call.Params()) == 0 {
			return "the " + kind
		}
		return namedPart(call.Arg(0), kind)
	}
	switch call.Pkg {
	case "strings", "strconv", "net/url":
		return l.partAmong(call.Args, false, depth)
	case "net", "net/netip", "regexp":
		if !strings.HasPrefix(call.Name, "Lookup") {
			return l.partAmong(call.Args, true, depth) // a range of addresses, or a pattern, is no secret
		}
	}
	return ""
}

// partAmong returns the part that the operands are made from, if each of the others is a constant or is public.
func (l *logic) partAmong(operands []*flow.Value, public bool, depth int) string {
	found := ""
	for _, operand := range operands {
		if part := l.partWritten(operand, depth+1); part != "" {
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
	if lower := strings.ToLower(name); !ok || strings.HasPrefix(lower, "mcp-") || names.SessionHeader.In(lower) {
		return ""
	}
	return "the " + name + " " + kind
}

// callerSelects reports whether each branch from outer to c is decided by what the caller writes.
func (l *logic) callerSelects(c, outer *flow.Cond, depth int) bool {
	for outer = flow.Common(c, outer); c != outer; c = c.Parent {
		if c.Test.Kind != flow.Reached && l.partWritten(c.Test, depth+1) == "" ||
			c.Test.Kind == flow.Reached && !slices.ContainsFunc(c.Test.Alts, func(alt flow.Alt) bool { return l.callerSelects(alt.When, c.Parent, depth+1) }) {
			return false
		}
	}
	return true
}

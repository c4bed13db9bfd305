package effect

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/model"
)

// fetchesGiven reports whether e connects to a host that the caller names, and
// that no test on the way holds to a list or pattern of the server's.
func (e *Effect) fetchesGiven() bool {
	if e.Medium != model.Remote || e.Target == nil || e.Purpose != "" {
		return false
	}
	given := givenHost(e.Target, 0)
	return given != nil && !confined(e.Site, given)
}

// beforeHost matches what may stand before the host in an address.
var beforeHost = regexp.MustCompile(`^([a-z\x00]+://)?$`)

// givenHost returns the argument of the tool that decides the host of an address, or nil.
func givenHost(address *flow.Value, depth int) *flow.Value {
	const maxDepth = 8
	if depth > maxDepth || !address.Has(flow.FromInput) {
		return nil
	}
	for _, text := range flow.Texts(address) {
		for i, part := range text {
			if !beforeHost.MatchString(text[:i].String()) {
				break
			}
			// In "https://" + name + ".example.com" the domain is the server's.
			if rest := text[i+1:].String(); part.Kind != flow.String && !strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "-") {
				if given := givenValue(part, depth); given != nil {
					return given
				}
			}
		}
	}
	return nil
}

// givenValue returns the argument that v is, or is a mere respelling of, or nil.
func givenValue(v *flow.Value, depth int) *flow.Value {
	_, isArgument := provenance.ArgumentOf(v)
	switch {
	case isArgument:
		return v
	case v.Kind == flow.Field || v.Kind == flow.Element || v.Kind == flow.Cast:
		// A table of the server's, indexed by an argument, is not the caller's.
		if slices.ContainsFunc(v.Args[0].Leaves(), func(leaf *flow.Value) bool { return givenValue(leaf, depth) != nil }) {
			return v
		}
	case v.Kind != flow.Result || !v.Has(flow.FromInput):
	case v.Call.Pkg == "strings" || v.Call.Pkg == "net/url" || v.Call.ID == "net.JoinHostPort":
		return givenHost(v.Call.Args[0], depth+1)
	case strings.HasPrefix(v.Call.Name, "Parse"):
		return v
	}
	return nil
}

// confined reports whether a point is only reached if the address passed a test against something that the server knows.
func confined(at flow.Site, given *flow.Value) bool {
	about := func(v *flow.Value) bool {
		return provenance.Derives(at, v, func(v *flow.Value) bool {
			return v == given || v.Kind == given.Kind && v.Text == given.Text && v.Kind == flow.Field
		})
	}
	seen := map[*flow.Cond]bool{}
	var passed func(*flow.Cond) bool
	passed = func(c *flow.Cond) bool {
		for ; c.Parent != nil && !seen[c]; c = c.Parent {
			seen[c] = true
			if c.Holds && c.Test.Kind == flow.Reached && slices.ContainsFunc(c.Test.Alts, func(alt flow.Alt) bool { return passed(alt.When) }) {
				return true
			}
			if c.Holds && c.Test.Has(flow.FromInput) && admits(c.Test) && about(c.Test) {
				return true
			}
			// A test of what an own function returned holds where that function returned so.
			chosen := false
			at.Walk(c.Test, func(v *flow.Value) bool {
				chosen = chosen || v.Kind == flow.Choice && slices.ContainsFunc(v.Alts, func(alt flow.Alt) bool {
					return alt.Value.Scalar() && (alt.Value.Kind == flow.Zero || alt.Value.Int != 0) && passed(alt.When)
				})
				return v.Kind == flow.Operation
			})
			if chosen {
				return true
			}
		}
		return false
	}
	return passed(at.Cond)
}

var schemeOnly = regexp.MustCompile(`^((https?|wss?|ftp|file)?|[a-z+]*:/*)$`)

// isBesideHost reports whether v is a part of a parsed address other than its host.
func isBesideHost(v *flow.Value) bool {
	return v.Kind == flow.Field && slices.Contains([]string{"Scheme", "Path", "RawQuery", "Fragment"}, v.Text)
}

// admits reports whether a test is true only of some hosts. One of the scheme, or for an error, is not.
func admits(test *flow.Value) bool {
	operands := test.Args
	switch {
	case test.Kind == flow.Result && test.Call.Pkg == "net":
		return false // of an IP address, as when private ones are refused
	case test.Kind == flow.Result:
		operands = test.Call.Args
	case test.Kind == flow.Operation && test.Op != token.EQL:
		return false
	}
	return !slices.ContainsFunc(operands, isBesideHost) && slices.ContainsFunc(operands, func(v *flow.Value) bool {
		return !v.Has(flow.FromInput) && (!v.Scalar() || v.Kind == flow.String && !schemeOnly.MatchString(v.Text))
	})
}

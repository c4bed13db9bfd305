package verify

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/project/lock"
)

// Compare tells how a listing differs from a catalogue. From names the catalogue, as in "the source".
func Compare(listing *Listing, catalogue *lock.Lock, from string) []Observation {
	switch {
	case listing.routes != nil:
		return compareRoutes(listing, catalogue, from)
	case listing.methods != nil:
		return compareMethods(listing.methods, servedOn(GRPC, catalogue), from)
	}
	expected, seen := toolsOf(listing, servedOn(MCP, catalogue), from)
	served := map[string]int{}
	for _, tool := range slices.SortedStableFunc(slices.Values(listing.Tools), func(a, b *mcp.Tool) int { return cmp.Compare(a.Name, b.Name) }) {
		if served[tool.Name]++; served[tool.Name] == 2 {
			seen = append(seen, observe(Differs, "tool %q is listed more than once", tool.Name))
		}
		seen = append(seen, compareTool(tool, expected, from)...)
	}
	for _, name := range listing.Refused {
		served[name]++
		seen = append(seen, observe(Differs, "tool %q is served, but the SDK's client drops it as invalid", name))
	}

	var optional []string
	for _, name := range slices.Compact(namesOf(expected.Tools)) {
		switch {
		case served[name] > 0 || strings.Contains(name, "*"):
		case slices.ContainsFunc(expected.Named(name), func(t lock.Tool) bool { return !t.Optional }):
			seen = append(seen, observe(Differs, "tool %q is in %s but is not served", name, from))
		default:
			optional = append(optional, name)
		}
	}
	switch {
	case len(optional) > 0 && len(served) == 0:
		seen = append(seen, observe(Differs, "the server offers none of the tools in %s", from))
	case len(optional) > 0:
		seen = append(seen, observe(Undecided, "the server chooses its tools at run time, and left out %s", strings.Join(optional, ", ")))
	}
	return seen
}

// servedOn leaves out the tools that a protocol does not serve.
func servedOn(protocol Protocol, catalogue *lock.Lock) *lock.Lock {
	elsewhere := func(t lock.Tool) bool { return len(t.Surfaces) > 0 && t.Surface(string(protocol)) == "" }
	return &lock.Lock{Servers: catalogue.Servers, Tools: slices.DeleteFunc(slices.Clone(catalogue.Tools), elsewhere)}
}

func namesOf(tools []lock.Tool) []string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	return names
}

// toolsOf picks the tools of the server that answered.
func toolsOf(listing *Listing, catalogue *lock.Lock, from string) (*lock.Lock, []Observation) {
	server, ok := catalogue.Server(listing.Name)
	if !ok {
		i := slices.IndexFunc(catalogue.Servers, func(s lock.Server) bool { return fits(s.ID, listing.Name) })
		switch {
		case len(catalogue.Servers) == 0:
			return catalogue, nil
		case i < 0:
			// A name that is a setting is known only by its default.
			return catalogue, []Observation{observe(Undecided, "%s has no server named %q, so all its tools are expected", from, listing.Name)}
		}
		server = catalogue.Servers[i]
	}
	others := func(t lock.Tool) bool { return len(t.Servers) > 0 && !slices.Contains(t.Servers, server.ID) }
	own := &lock.Lock{Tools: slices.DeleteFunc(slices.Clone(catalogue.Tools), others)}
	if server.Version != "" && server.Version != listing.Version && !server.Stamped {
		return own, []Observation{observe(Undecided, "the server's version is %q, and %q in %s", listing.Version, server.Version, from)}
	}
	return own, nil
}

// fits reports whether a name matches a pattern in which * is any text.
func fits(pattern, name string) bool {
	return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, `.*`) + `$`).MatchString(name)
}

func compareTool(tool *mcp.Tool, expected *lock.Lock, from string) []Observation {
	return bestOf(fmt.Sprintf("tool %q", tool.Name), candidatesFor(tool.Name, expected), from, func(want lock.Tool) verdict { return judge(tool, want, from) })
}

// candidatesFor returns the definitions of a name, or else those with a pattern that it fits.
func candidatesFor(name string, expected *lock.Lock) []lock.Tool {
	if named := expected.Named(name); len(named) > 0 {
		return named
	}
	return slices.DeleteFunc(slices.Clone(expected.Tools), func(t lock.Tool) bool { return !strings.Contains(t.Name, "*") || !fits(t.Name, name) })
}

// A verdict compares a served tool with one definition.
type verdict struct {
	name              string
	differences, open []string
}

// protocolDefaults are what clients assume for a hint that is not sent.
var protocolDefaults = [4]bool{false, true, false, true}

func judge(tool *mcp.Tool, want lock.Tool, from string) verdict {
	v := verdict{name: want.Name}
	served := servedHints(tool)
	for i, hint := range want.Hints() {
		if expected := hint == lock.True || hint == lock.Unset && protocolDefaults[i]; hint == lock.Unknown {
			v.open = append(v.open, model.HintNames[i])
		} else if served[i] != expected {
			v.differs("%s is %t on the server and %t in %s", model.HintNames[i], served[i], expected, from)
		}
	}
	v.compareDescription(tool.Description, want, from)
	v.compareSchema("inputSchema", want.Input.Root, servedSchema(tool.InputSchema), from)
	v.compareSchema("outputSchema", want.Output.Root, servedSchema(tool.OutputSchema), from)
	return v
}

func (v *verdict) differs(format string, args ...any) {
	v.differences = append(v.differences, fmt.Sprintf(format, args...))
}

func (v *verdict) compareDescription(served string, want lock.Tool, from string) {
	if !lock.IsWhole(want.Digest) {
		v.open = append(v.open, "description")
	} else if lock.Digest(served, true) != want.Digest {
		v.differs("the description is not the one in %s", from)
	}
}

func (v *verdict) compareSchema(name string, want, served *schema.Node, from string) {
	if !want.Known() {
		v.open = append(v.open, name)
	}
	for _, d := range schema.Diff(want, served) {
		v.differs("%s%s is %s on the server and %s in %s", name, d.Pointer, spell(d.Served), spell(d.Static), from)
	}
}

func (v *verdict) compareValue(name, served, want, from string) {
	if want == lock.Unresolved {
		v.open = append(v.open, name)
	} else if served != want {
		v.differs("%s is %s on the server and %s in %s", name, served, want, from)
	}
}

// bestOf judges what is served by the definition that it is most like. Label names it, as in `tool "list_notes"`.
func bestOf(label string, candidates []lock.Tool, from string, judge func(lock.Tool) verdict) (seen []Observation) {
	if len(candidates) == 0 {
		return []Observation{observe(Differs, "%s is served but is not in %s", label, from)}
	}
	var best verdict
	for i, candidate := range candidates {
		if v := judge(candidate); i == 0 || len(v.differences) < len(best.differences) {
			best = v
		}
	}
	for _, difference := range best.differences {
		seen = append(seen, observe(Differs, "%s: %s", label, difference))
	}
	switch {
	case len(seen) > 0:
		return seen
	case strings.Contains(best.name, "*"):
		return []Observation{observe(Undecided, "%s is named at run time, and fits %q in %s", label, best.name, from)}
	case len(best.open) > 0:
		return []Observation{observe(Undecided, "%s agrees as far as %s is resolved; not fully compared: %s", label, from, strings.Join(best.open, ", "))}
	}
	return []Observation{observe(Agrees, "%s", label)}
}

// unserved tells which of some tools a description lacks.
func unserved(kind string, tools []lock.Tool, isServed func(lock.Tool) bool, from string) (seen []Observation) {
	for _, tool := range slices.DeleteFunc(slices.Clone(tools), isServed) {
		status := Differs
		if tool.Optional || strings.Contains(tool.Name, "*") {
			status = Undecided
		}
		seen = append(seen, observe(status, "%s %q is in %s but is not served", kind, tool.Name, from))
	}
	return slices.Compact(seen)
}

func servedHints(tool *mcp.Tool) [4]bool {
	a := tool.Annotations
	if a == nil {
		return protocolDefaults
	}
	return [4]bool{a.ReadOnlyHint, a.DestructiveHint == nil || *a.DestructiveHint, a.IdempotentHint, a.OpenWorldHint == nil || *a.OpenWorldHint}
}

func servedSchema(decoded any) *schema.Node {
	if decoded == nil {
		return nil
	}
	data, _ := json.Marshal(decoded) // it came from JSON
	return parsed(data)
}

// parsed returns a served schema in the lock's order, or nil if there is none.
func parsed(data json.RawMessage) *schema.Node {
	root, _ := schema.Parse(string(data)) // it is JSON, or empty
	return lock.SchemaOf(root.Redacted()).Root
}

// spell quotes a short value. A long one is not cut, since half a credential is not recognised as one.
func spell(n *schema.Node) string {
	const longest = 80
	if n == nil {
		return "absent"
	}
	if text := n.String(); len(text) <= longest {
		return text
	}
	return fmt.Sprintf("a long %s", n.Kind)
}

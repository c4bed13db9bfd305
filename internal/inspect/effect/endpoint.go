package effect

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// endingsOf returns the known end of each path that an address may have, in whole segments, as "/v1/search".
// One is empty if the last segment is not known.
func endingsOf(at flow.Site, address *flow.Value) (endings []string) {
	if address == nil {
		return []string{""}
	}
	for _, text := range flow.Texts(address) {
		spelled, _, hasQuery := strings.Cut(text.String(), "?")
		if !hasQuery && len(text) > 0 && text[len(text)-1].Kind != flow.String {
			endings = append(endings, endingsOfURL(at, text[len(text)-1])...)
			continue
		}
		known := spelled[strings.LastIndex(spelled, flow.Hole)+1:]
		// As in "models/" + name + ":predict".
		if start := strings.IndexAny(known, "/:"); start >= 0 {
			endings = append(endings, strings.TrimSuffix(known[start:], "/"))
		} else {
			endings = append(endings, "")
		}
	}
	slices.Sort(endings)
	return slices.Compact(endings)
}

// endingsOfURL looks through the functions that put an address together.
func endingsOfURL(at flow.Site, v *flow.Value) []string {
	if set := at.Field(v, "Path"); isURL(v) && slices.ContainsFunc(set.Leaves(), isAssigned) {
		return endingsOf(at, set)
	}
	if v.Kind == flow.Field && !isAssigned(v) && isURL(v.Args[0]) {
		return endingsOf(at, v.Args[0])
	}
	c := v.From()
	if c == nil {
		return []string{""}
	}
	switch c.ID {
	case "net/url.URL.String":
		return endingsOf(c.Site, c.Receiver())
	case "net/url.Parse", "net/url.URL.Parse", "net/url.URL.ResolveReference":
		return endingsOf(c.Site, c.Arg(0))
	case "net/url.JoinPath", "net/url.URL.JoinPath", "path.Join":
		items := c.Items(c.Args[len(c.Args)-1])
		if len(items) > 0 && !items[len(items)-1].Many && c.Cond.Implies(items[len(items)-1].When) {
			last := &flow.Value{Kind: flow.Concat, Args: []*flow.Value{flow.NewString("/"), items[len(items)-1].Value}}
			return endingsOf(c.Site, last)
		}
	}
	return []string{""}
}

func isURL(v *flow.Value) bool {
	return v.Type.Is("net/url.URL") || v.Kind == flow.Pointer && v.Obj.Type.Is("net/url.URL")
}

// isAssigned reports whether the path of a URL is other than the one that it was made with.
func isAssigned(path *flow.Value) bool { return path.Kind != flow.Field || path.Text != "Path" }

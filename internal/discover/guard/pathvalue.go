package guard

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// What a model may tell [PathValue] that a library makes of a request's path.
const (
	TrimPrefix   = "strings.TrimPrefix"     // of a path and a prefix
	TrimSuffix   = "strings.TrimSuffix"     // of a path and a suffix
	ReplaceAll   = "strings.ReplaceAll"     // of a path, an old text and a new one
	EscapedPath  = "the escaped path"       // of nothing
	WholeTarget  = "the path and the query" // of nothing
	RoutePattern = "the route"              // of the pattern that the path has matched
)

// The other parts of a request that hold its path.
const (
	plainPath = "the path"
	rawPath   = "the path, if it is escaped"
)

// PathValue returns a value that stands for the request's path in another form.
func PathValue(form string, of ...*flow.Value) *flow.Value {
	return (&flow.Value{Kind: flow.Unknown, Text: form, Args: of}).Mark(flow.FromRequest)
}

// InForm returns a path, with the changes that libraries have made to it, as [EscapedPath] or [WholeTarget] has it.
func InForm(form string, path *flow.Value) *flow.Value {
	switch {
	case partOf(path) == plainPath:
		return PathValue(form)
	case path.Kind == flow.Unknown && textFuncs[path.Text] != nil:
		return PathValue(path.Text, append([]*flow.Value{InForm(form, path.Args[0])}, path.Args[1:]...)...)
	}
	return path
}

// partOf tells in which form v holds the request's path, or returns "" if it is not read straight from the request.
func partOf(v *flow.Value) string {
	switch call := v.From(); {
	case !v.Has(flow.FromRequest):
	case v.Kind == flow.Unknown && (v.Text == EscapedPath || v.Text == WholeTarget || v.Text == RoutePattern):
		return v.Text
	case call != nil && (call.ID == "net/url.URL.RequestURI" || call.ID == "net/url.URL.String") && call.Receiver().Kind == flow.Field:
		return WholeTarget
	case v.Kind == flow.Field && !v.Has(flow.FromLibrary) && !isParsed(v):
		return map[string]string{"Path": plainPath, "RawPath": rawPath, "RequestURI": WholeTarget}[v.Text]
	}
	return ""
}

// isParsed reports whether v is a part of some other URL, such as a header's.
func isParsed(v *flow.Value) bool {
	call := rootOf(v).From()
	return call != nil && call.Pkg == "net/url"
}

// isPath reports whether v is the request's path, or a text that known functions make of it.
func isPath(v *flow.Value) bool {
	switch {
	case v.Kind == flow.Choice:
		return slices.ContainsFunc(v.Leaves(), isPath)
	case v.Kind == flow.Element:
		return splitPath(v.Args[0]) != nil
	case v.Kind == flow.Concat:
		return len(v.Args) == 2 && isPath(v.Args[0]) && v.Args[1].Text == "/"
	case partOf(v) != "":
		return true
	}
	id, operands := operationOf(v)
	return textFuncs[id] != nil && !hasKind(v, summary.Bool, summary.Slice) && isPath(operands[0])
}

// splitPath returns the call that makes v by splitting the path, or nil.
func splitPath(v *flow.Value) *flow.Call {
	if call := v.From(); call != nil && (call.ID == "strings.Split" || call.ID == "strings.SplitN") && isPath(call.Arg(0)) {
		return call
	}
	return nil
}

// onWholePath restates a test of v, which is made from the path, as one of the path itself, if that can be done.
func (p PublicPath) onWholePath(v *flow.Value) (PublicPath, bool) {
	switch {
	case v.Kind == flow.Choice:
		leaves := v.Leaves()
		return p.onWholePath(leaves[slices.IndexFunc(leaves, isPath)])
	case v.Kind == flow.Element:
		return p.onSegment(splitPath(v.Args[0]), indexOf(v))
	case v.Kind == flow.Concat:
		return p.onWholePath(v.Args[0])
	case partOf(v) != "":
		return p, true
	}
	id, operands := operationOf(v)
	anchored, readable := p.Match == model.Exact || p.Match == model.Prefix, true
	switch id[strings.LastIndexByte(id, '.')+1:] {
	case "ToLower", "ToUpper", "TrimSpace", "TrimSuffix", "CutSuffix", "TrimRight", "Clean", "Replace", "ReplaceAll":
	case "TrimPrefix", "CutPrefix", "Trim", "TrimLeft":
		if anchored {
			p.Text = Spell(operands[1])[0] + p.Text
		}
	case "Cut":
		if v.Int == 0 && operands[1].Text == "?" {
			break
		}
		return p.onSegment(v.Call, int(v.Int))
	case "Ext":
		p.Match, readable = model.Suffix, p.Match == model.Exact
	case "Base":
		p.Match, p.Text, readable = model.Suffix, "/"+p.Text, p.Match == model.Exact
	case "Dir":
		p.Match, p.Text, readable = model.Prefix, strings.TrimSuffix(p.Text, "/")+"/", p.Match == model.Exact
	default:
		readable = false
	}
	if !readable {
		return p, false
	}
	return p.onWholePath(operands[0])
}

// onSegment does that for a test of a piece of the path, which has to be its first segment.
func (p PublicPath) onSegment(split *flow.Call, index int) (PublicPath, bool) {
	if p.Match != model.Exact || split.Arg(1).Text != "/" || index < 0 {
		return p, false
	}
	p.Match, p.Narrowed, p.Text = model.Prefix, true, strings.Repeat("/", index)+p.Text
	whole, ok := p.onWholePath(split.Arg(0))
	return whole, ok && !strings.Contains(whole.Text, "//")
}

// routeLookups are the functions of routers that tell what a request's path matches.
var routeLookups = []string{"Handler", "Match", "Find", "Lookup", "Route", "CurrentRoute", "RouteContext", "PathValue", "URLParam", "Param", "Params", "Vars"}

// standsForPath reports whether v depends on the path without holding it as a text.
func standsForPath(v *flow.Value) bool {
	if call := v.From(); call != nil {
		return slices.Contains(routeLookups, call.Name) && (v.Has(flow.FromRequest) || call.Name == "RouteContext")
	}
	return v.Kind == flow.Field && v.Text == "Pattern" && v.Has(flow.FromRequest)
}

package authchallenge

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/guard"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

const (
	challengeHeader = "www-authenticate"
	parameter       = "resource_metadata"
	cannotSignIn    = "; a client is not told where to sign in"
	setHeader       = `set WWW-Authenticate to Bearer resource_metadata="<base URL>` + surface.MetadataPath + `" before answering`
)

// A refusal is a 401 whose challenge falls short.
type refusal struct {
	flow.Site
	check *rule.Check
}

func (r route) checkChallenges() {
	for _, request := range r.Requests {
		var refusals []refusal
		for _, response := range request.Responses {
			if response.Status != http.StatusUnauthorized || r.isFinishedElsewhere(request, response) {
				continue
			}
			if check := judge(r.challenges(request, response)); check != nil && r.MayAnswer(response) {
				refusals = append(refusals, refusal{response.Site, check})
			}
		}
		r.reportRefusals(refusals)
		r.checkSDKGuard(request)
	}
}

// challenges returns what WWW-Authenticate may be in a response.
func (r route) challenges(request *surface.Request, response surface.Response) []*flow.Value {
	var values []*flow.Value
	for _, header := range response.Headers {
		mayBe := header.Name == challengeHeader || header.Name == "" && mayNameMetadata(header.Value) && !header.Value.Symbolic()
		if mayBe && r.SetsForNewcomer(header, response) {
			values = append(values, header.Value)
		}
	}
	for _, store := range request.Run.Stores {
		if strings.EqualFold(store.Object.Name, challengeHeader) && store.Time < response.Time && !flow.Excludes(store.Cond, response.Cond) {
			for _, item := range store.Items(store.Value) {
				values = append(values, item.Value)
			}
		}
	}
	return values
}

// judge returns the check that a 401 with these challenges fails, or nil.
func judge(challenges []*flow.Value) *rule.Check {
	isBasic := func(v *flow.Value) bool {
		return !slices.ContainsFunc(flow.Texts(v), func(t flow.Text) bool { return !strings.HasPrefix(strings.ToLower(t.String()), "basic") })
	}
	switch {
	case len(challenges) == 0:
		return noChallenge
	case slices.ContainsFunc(challenges, mayNameMetadata), !slices.ContainsFunc(challenges, func(v *flow.Value) bool { return !isBasic(v) }):
		return nil // one that asks for a password is not the OAuth guard's
	}
	return noMetadataURL
}

// values matches the values of a challenge's parameters, whose unknown parts cannot add a parameter.
var values = regexp.MustCompile(`="[^"]*"|=[^", ]+`)

func mayNameMetadata(challenge *flow.Value) bool {
	return slices.ContainsFunc(flow.Texts(challenge), func(t flow.Text) bool {
		return strings.Contains(t.String(), parameter) || strings.Contains(values.ReplaceAllString(t.String(), ""), flow.Hole)
	})
}

// isFinishedElsewhere reports whether code that only a library calls may add the
// header: a wrapper of the response writer, or a router's handler of errors.
func (r route) isFinishedElsewhere(request *surface.Request, response surface.Response) bool {
	for _, p := range r.model.Packages {
		for _, fn := range p.Funcs {
			late := fn.Method == "WriteHeader" || !response.Written && !slices.ContainsFunc(request.Run.Frames, func(f *flow.Frame) bool { return f.Func == fn })
			if late && slices.ContainsFunc(fn.Consts, func(c summary.Const) bool { return strings.EqualFold(c.Text, challengeHeader) }) {
				return true
			}
		}
	}
	return false
}

// reportRefusals reports each guard once, at the first of its refusals.
func (r route) reportRefusals(refusals []refusal) {
	for i, first := range refusals {
		name := guard.Name(first.Site).Name
		alike := func(other refusal) bool { return other.check == first.check && guard.Name(other.Site).Name == name }
		if slices.ContainsFunc(refusals[:i], alike) {
			continue
		}
		var notes []finding.Note
		for _, other := range refusals[i+1:] {
			note := finding.Note{Pos: other.Pos(), Message: "so does this 401"}
			if alike(other) && note.Pos != first.Pos() && !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
		lack := "no WWW-Authenticate header"
		if first.check == noMetadataURL {
			lack = "a WWW-Authenticate header that does not name " + parameter
		}
		r.tally.Add(first.check, nil, first.Pos(), name, func(string) finding.Finding {
			return finding.Finding{
				Message: "MCP endpoint " + r.Label() + " takes OAuth tokens, but answers 401 with " + lack + cannotSignIn,
				Help:    setHeader, Path: rule.Path(first.Site, "401"), Notes: notes,
			}
		})
	}
}

func (r route) checkSDKGuard(request *surface.Request) {
	for _, credential := range request.Credentials {
		maker, url := credential.SDKGuard()
		if maker == nil {
			continue
		}
		if text, known := url.Str(); !known || text != "" || r.isFinishedElsewhere(request, surface.Response{Written: true}) || setsChallenge(request) {
			continue
		}
		r.tally.Add(noMetadataURL, nil, maker.Pos(), maker.Name, func(string) finding.Finding {
			return finding.Finding{
				Message: "MCP endpoint " + r.Label() + " takes OAuth tokens, but " + maker.Name + " has no metadata URL to put in its 401" + cannotSignIn,
				Help:    "set " + surface.MetadataURLOption + " in its options",
			}
		})
	}
}

func setsChallenge(request *surface.Request) bool {
	return slices.ContainsFunc(request.Run.Calls, func(c *flow.Call) bool { return isChallenge(c) && mayNameMetadata(c.Arg(1)) })
}

func isChallenge(c *flow.Call) bool { return strings.EqualFold(c.Arg(0).Text, challengeHeader) }

var namedURL = regexp.MustCompile(parameter + `="?([^", ]*)`)

// metadataURLs returns the URLs that the route's challenges name, with holes for what is not known.
func (r route) metadataURLs() []string {
	var urls []string
	for _, request := range r.Requests {
		for _, c := range request.Run.Calls {
			if !isChallenge(c) {
				continue
			}
			for _, text := range flow.Texts(c.Arg(1)) {
				if match := namedURL.FindStringSubmatch(text.String()); match != nil {
					urls = append(urls, match[1])
				}
			}
		}
		for _, credential := range request.Credentials {
			if maker, url := credential.SDKGuard(); maker != nil {
				for _, text := range flow.Texts(url) {
					urls = append(urls, text.String())
				}
			}
		}
	}
	return slices.DeleteFunc(urls, func(url string) bool { return url == "" })
}

package authchallenge

import (
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

func checkMetadata(tally *rule.Tally, m *model.Program, e *model.Endpoint) {
	report := func(check *rule.Check, pos summary.Position, message, help string) {
		tally.Add(check, nil, pos, model.MetadataPath, func(string) finding.Finding {
			return finding.Finding{Message: message + "; a client cannot find the authorization server", Help: help}
		})
	}
	const takeOut = "serve it outside the guard, or let that path pass"
	switch state, route := e.OAuth.Metadata, e.OAuth.MetadataRoute; {
	case state == model.MetadataGuarded && route != nil:
		report(metadataGuarded, route.Pos, "the metadata at "+route.Label()+" needs the token that it tells how to get", takeOut)
	case state == model.MetadataGuarded:
		report(metadataGuarded, e.Pos, "the metadata of MCP endpoint "+e.Label()+" needs the token that it tells how to get", takeOut)
	case state == model.MetadataUnrouted:
		report(unrouted, e.Pos, "the handler of MCP endpoint "+e.Label()+" has the protected-resource metadata, but is mounted where no request for it arrives",
			"mount the same handler on "+model.MetadataPath+" and the paths below it")
	case state == model.MetadataMissing && e.Guard.State != model.Open && !e.InTools: // a client that never gets a 401 does not look for it
		report(noMetadata, firstOfServer(m, e).Pos, "MCP endpoint "+e.Label()+" takes OAuth tokens, but no protected-resource metadata is served",
			"serve "+model.MetadataPath+" outside the guard")
	}
}

// firstOfServer lets the routes to one server, as those of SSE, share a finding.
func firstOfServer(m *model.Program, e *model.Endpoint) *model.Endpoint {
	return m.Endpoints[slices.IndexFunc(m.Endpoints, func(other *model.Endpoint) bool {
		return other.SharesServer(e) && slices.Equal(other.Guard.Guards, e.Guard.Guards)
	})]
}

package surface

import (
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
)

// metadataPaths are where OAuth clients look, each perhaps with a resource's path appended.
var metadataPaths = []string{MetadataPath, "/.well-known/oauth-authorization-server", "/.well-known/openid-configuration"}

// IsMetadata reports whether a public path is one of them.
func IsMetadata(p guard.PublicPath) bool {
	return (p.Match == guard.Exact || p.Match == guard.Prefix) && slices.ContainsFunc(metadataPaths, func(known string) bool {
		rest, found := strings.CutPrefix(p.Text, known)
		return found && (rest == "" || rest[0] == '/' || strings.HasPrefix(rest, flow.Hole))
	})
}

// IsStandard reports whether a path is an MCP route or OAuth metadata, and so needs no approval.
func (m *Model) IsStandard(p guard.PublicPath) bool {
	trimmed := func(path string) string { return strings.TrimRight(path, "/*") }
	return IsMetadata(p) || (p.Match == guard.Exact || p.Match == guard.Prefix) && slices.ContainsFunc(m.Endpoints, func(e *Endpoint) bool {
		// SSE's two routes may share a prefix.
		shared := e.Transport.Kind == SSE && p.Match == guard.Prefix && trimmed(p.Text) == path.Dir(e.Path)
		return e.Path != "" && (trimmed(e.Path) == trimmed(p.Text) || shared) && (trimmed(p.Text) != "" || p.Match == guard.Exact)
	})
}

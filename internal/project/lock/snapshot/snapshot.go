// Package snapshot describes a model in the lock's terms.
package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/literal"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/project/mcps"
)

// Of returns the lock that would approve all of a module, given its merged model.
//
// It reads each program rather than their union, so that it holds just what the
// rule sees in every driver.
func Of(module *model.Program, requirements []lock.Requirement, catalogue []mcps.Entry) *lock.Lock {
	l := new(lock.Lock)
	for _, entry := range catalogue {
		if entry.Name.Text != "" {
			l.Catalogue = append(l.Catalogue, lock.EntryOf(entry))
		}
	}
	for _, program := range module.Parts {
		for _, tool := range Shipped(program) {
			l.Tools = append(l.Tools, Tool(tool))
		}
		for _, server := range Servers(program) {
			l.Servers = append(l.Servers, Server(server))
		}
		for _, path := range program.PublicPaths {
			entry := lock.SpellPath(path.String(), literal.Of(module).Known)
			if l.Paths = append(l.Paths, entry); !program.IsStandard(path) {
				l.GatedPaths = append(l.GatedPaths, entry)
			}
		}
	}
	for _, r := range requirements {
		if !r.Indirect {
			l.Dependencies = append(l.Dependencies, r.Entry)
		}
	}
	for _, imported := range Imports(module, requirements) {
		l.Dependencies = append(l.Dependencies, imported.Entry)
	}
	l.Sort()
	return l
}

// Shipped returns the tools that a program offers. A library offers those that it registers or defines itself.
func Shipped(program *model.Program) []*model.Tool {
	return slices.DeleteFunc(program.Callable(), func(t *model.Tool) bool {
		return program.Scope != model.ProgramScope && !t.Registered() && program.PackageAt(t.Pos) != program.Root
	})
}

// Servers returns a program's servers. Those of a library count only if it names them, rather than its caller.
func Servers(program *model.Program) []*model.Server {
	return slices.DeleteFunc(slices.Clone(program.Servers), func(s *model.Server) bool {
		return program.Scope != model.ProgramScope && !s.Name.Known
	})
}

// Server describes a server.
func Server(s *model.Server) lock.Server {
	server := lock.Server{ID: cmp.Or(lock.Spell(s.Name.Value), "*"), Stamped: !s.Version.Known}
	if !strings.Contains(s.Version.Value, words.Hole) {
		server.Version = lock.Spell(s.Version.Value)
	}
	return server
}

// Tool describes a tool.
func Tool(t *model.Tool) lock.Tool {
	spelling := lock.Spelling{Secrets: literal.Of(t.Model).Known, Embedded: embeddedTexts(t.Model), Description: t.Description.Value}
	tool := lock.Tool{
		Spelling: spelling,
		Name:     cmp.Or(lock.Spell(t.NameText.Value), "*"),
		ReadOnly: flag(t.ReadOnly), Destructive: flag(t.Destructive), Idempotent: flag(t.Idempotent), OpenWorld: flag(t.OpenWorld),
		Description: spelling.Text(), Digest: lock.Digest(t.Description.Value, t.Description.Known),
		Surfaces: []string{lock.Spell(t.Surface())}, Reach: lock.ReachOf(t.Effects),
		Input: spelling.Schema(t.Input.Redacted()), Output: spelling.Schema(t.Output.Redacted()),
		// mcp-go sends destructive for a read-only tool too, unless told not to.
		Gated:    !t.ReadOnly.Is(true) || t.Destructive.Is(true) && t.Destructive.Stated,
		Optional: !slices.ContainsFunc(t.Registrations, func(r model.Registration) bool { return r.Certain }),
	}
	if t.Kind != model.KindTool {
		tool.Idempotent, tool.OpenWorld = hintsOverMCP(t)
	}
	servers := Servers(t.Model)
	for _, r := range t.Registrations {
		if slices.Contains(servers, r.Server) {
			tool.Servers = append(tool.Servers, Server(r.Server).ID)
		}
	}
	tool.Servers = slices.Compact(slices.Sorted(slices.Values(tool.Servers)))
	if gate := t.Gate(); t.Gates != nil {
		tool.Permission, tool.NeedsApproval = lock.Spell(gate.Permission), flag(model.Hint{Known: gate.Known, Sent: true, Value: gate.NeedsApproval})
	}
	if t.Contract != nil {
		tool.Permission, tool.NeedsApproval = lock.Unresolved, flag(t.Contract.NeedsApproval)
		if permission, ok := t.Contract.Permission(); ok {
			tool.Permission = lock.Spell(permission)
		}
	}
	return tool
}

// hintsOverMCP returns the hints that only MCP has for the same contract, so that its surfaces share one entry.
func hintsOverMCP(t *model.Tool) (idempotent, openWorld lock.Flag) {
	for _, tool := range t.Model.Tools {
		if t.Contract != nil && tool.Contract == t.Contract {
			return flag(tool.Idempotent), flag(tool.OpenWorld)
		}
	}
	return lock.Unset, lock.Unset
}

func embeddedTexts(program *model.Program) []string {
	var texts []string
	for _, p := range program.Packages {
		for _, variable := range p.Embeds {
			for _, file := range variable.Files {
				texts = append(texts, file.Text)
			}
		}
	}
	return texts
}

func flag(hint model.Hint) lock.Flag {
	switch {
	case !hint.Known:
		return lock.Unknown
	case !hint.Sent:
		return lock.Unset
	case hint.Value:
		return lock.True
	}
	return lock.False
}

// Package lock reads, writes and compares mcplint.lock, the record of what a
// module's owner has approved.
package lock

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// A Lock is a module's surface as it was approved, or as the source has it now.
// A nil Lock approves nothing.
type Lock struct {
	Servers []Server `yaml:"servers,omitempty"`
	// Tools may hold a name several times, if settings or servers choose between definitions.
	Tools []Tool `yaml:"tools,omitempty"`
	// Paths skip the session check. One that ends in * is a prefix. [SpellPath] makes them.
	Paths []string `yaml:"paths,omitempty"`
	// GatedPaths are those of the source that may not be public unless they are in the lock.
	GatedPaths []string `yaml:"-"`
	// Dependencies are module paths, or "PATH => FORK" for a module that go.mod replaces with another.
	Dependencies []string `yaml:"dependencies,omitempty"`
	// Catalogue pins the project's descriptions of its servers.
	Catalogue []Entry `yaml:"catalogue,omitempty"`

	path  string
	lines map[Key]int
}

// A Server is an MCP server, by the name that it gives to clients.
type Server struct {
	ID      string `yaml:"id"`
	Version string `yaml:"version,omitempty"`
	// Stamped means that the source only has a default for the version, which the build replaces.
	Stamped bool `yaml:"-"`
}

// A Tool is one definition of a tool.
type Tool struct {
	// Name has a * for each part that is chosen at run time.
	Name    string   `yaml:"name"`
	Servers []string `yaml:"servers,omitempty,flow"`
	// Surfaces are the protocols on which it is served, each with its address there, as in "rest GET /notes".
	Surfaces []string `yaml:"surfaces,omitempty,flow"`
	// Optional means that the server decides at run time whether to offer the tool.
	Optional bool `yaml:"optional,omitempty"`

	ReadOnly    Flag `yaml:"readOnly,omitempty"`
	Destructive Flag `yaml:"destructive,omitempty"`
	Idempotent  Flag `yaml:"idempotent,omitempty"`
	OpenWorld   Flag `yaml:"openWorld,omitempty"`

	Permission    string `yaml:"permission,omitempty"`
	NeedsApproval Flag   `yaml:"needsApproval,omitempty"`

	// Reach is zero for a pin that was written as version 1.
	Reach `yaml:",inline"`

	// Description has a * for each part that is chosen at run time, and no credential. A pin of version 1 has none.
	Description string `yaml:"description,omitempty"`
	// Digest stands for the description as it is served. The file leaves it out where the text gives it.
	Digest string `yaml:"digest,omitempty"`
	Input  Schema `yaml:"input,omitempty"`
	Output Schema `yaml:"output,omitempty"`

	// Gated means that the tool may not ship unless it is in the lock.
	Gated bool `yaml:"-"`
	// Spelling is set for a tool of the source.
	Spelling Spelling `yaml:"-"`
}

// Hints returns the four hints, in the order of the protocol.
func (t Tool) Hints() [4]Flag { return [4]Flag{t.ReadOnly, t.Destructive, t.Idempotent, t.OpenWorld} }

// Arguments returns the names of its input's properties.
func (t Tool) Arguments() []string { return memberNames(t.Input.Root.Get("properties")) }

// Surface returns its entry in Surfaces for a protocol, or "".
func (t Tool) Surface(protocol string) string {
	if i := slices.IndexFunc(t.Surfaces, func(s string) bool { return s == protocol || strings.HasPrefix(s, protocol+" ") }); i >= 0 {
		return t.Surfaces[i]
	}
	return ""
}

// Unresolved stands for a value that could not be worked out.
const Unresolved = "unresolved"

// A Flag is a hint, or a flag of a contract.
type Flag string

// The values of a flag.
const (
	Unset   Flag = ""
	True    Flag = "true"
	False   Flag = "false"
	Unknown Flag = Unresolved
)

func (f Flag) String() string { return cmp.Or(string(f), "unset") }

// MarshalYAML writes true and false without quotes.
func (f Flag) MarshalYAML() (any, error) {
	if f == Unknown {
		return Unresolved, nil
	}
	return f == True, nil
}

// UnmarshalYAML reads a flag in any case, as YAML does a boolean.
func (f *Flag) UnmarshalYAML(node *yaml.Node) error {
	text := strings.ToLower(node.Value)
	if !slices.Contains([]Flag{True, False, Unknown}, Flag(text)) {
		return &yaml.TypeError{Errors: []string{fmt.Sprintf("line %d: %q stands where true, false or %s belongs", node.Line, node.Value, Unresolved)}}
	}
	*f = Flag(text)
	return nil
}

// Digest returns a description's digest. If only parts of the text are known, it is marked so.
func Digest(text string, whole bool) string {
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text)))
	if !whole {
		digest += " " + Unresolved
	}
	return digest
}

// Spell returns a name from the source as the lock holds it: on one line, with * for
// each part that is chosen at run time, and with no credential.
func Spell(text string) string {
	return finding.Printable(strings.ReplaceAll(secret.Redact(strings.ReplaceAll(text, words.Hole, "*")), "\t", `\t`))
}

// IsWhole reports whether a digest covers all of its text.
func IsWhole(digest string) bool { return !strings.HasSuffix(digest, Unresolved) }

// A Kind is a section of the lock.
type Kind string

// The kinds of entry.
const (
	KindServer     Kind = "server"
	KindTool       Kind = "tool"
	KindPath       Kind = "path"
	KindDependency Kind = "dependency"
	KindEntry      Kind = "entry"
)

// A Key names an entry.
type Key struct {
	Kind Kind
	Name string
}

func (k Key) String() string { return fmt.Sprintf("%s %q", k.Kind, secret.RedactPaths(k.Name)) }

// Named returns the definitions of a tool.
func (l *Lock) Named(name string) []Tool {
	if l == nil {
		return nil
	}
	first := sort.Search(len(l.Tools), func(i int) bool { return l.Tools[i].Name >= name })
	end := sort.Search(len(l.Tools), func(i int) bool { return l.Tools[i].Name > name })
	return slices.Clip(l.Tools[first:end])
}

// Server returns the server with this id. Of several, it is the one with the lowest version.
func (l *Lock) Server(id string) (Server, bool) {
	if l != nil {
		if i := slices.IndexFunc(l.Servers, func(s Server) bool { return s.ID == id }); i >= 0 {
			return l.Servers[i], true
		}
	}
	return Server{}, false
}

// Keys lists the entries, in the order of the file.
func (l *Lock) Keys() []Key {
	if l == nil {
		return nil
	}
	var keys []Key
	for _, server := range l.Servers {
		keys = append(keys, Key{KindServer, server.ID})
	}
	for _, tool := range l.Tools {
		keys = append(keys, Key{KindTool, tool.Name})
	}
	for _, path := range l.Paths {
		keys = append(keys, Key{KindPath, path})
	}
	for _, dependency := range l.Dependencies {
		keys = append(keys, Key{KindDependency, dependency})
	}
	for _, entry := range l.Catalogue {
		keys = append(keys, Key{KindEntry, entry.Name})
	}
	return slices.Compact(keys)
}

// Sort puts the entries in the order of the file, and drops repeats. The rest of this package relies on it.
func (l *Lock) Sort() {
	slices.SortStableFunc(l.Servers, func(a, b Server) int { return cmp.Or(cmp.Compare(a.ID, b.ID), compareVersions(a.Version, b.Version)) })
	l.Servers = slices.CompactFunc(l.Servers, func(a, b Server) bool { return a.ID == b.ID })
	slices.SortStableFunc(l.Catalogue, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
	l.Paths, l.Dependencies = sorted(l.Paths), sorted(l.Dependencies)

	slices.SortStableFunc(l.Tools, compareDefinitions)
	var tools []Tool
	for _, tool := range l.Tools {
		if last := len(tools) - 1; last >= 0 && compareDefinitions(tools[last], tool) == 0 {
			tool.Servers, tool.Surfaces = slices.Concat(tool.Servers, tools[last].Servers), slices.Concat(tool.Surfaces, tools[last].Surfaces)
			tool.Reach = tool.With(tools[last].Reach)
			tool.Optional, tool.Gated = tool.Optional || tools[last].Optional, tool.Gated || tools[last].Gated
			tools = tools[:last]
		}
		tool.Servers, tool.Surfaces = sorted(tool.Servers), sorted(tool.Surfaces)
		tools = append(tools, tool)
	}
	l.Tools = tools
}

func compareDefinitions(a, b Tool) int {
	if order := cmp.Compare(a.Name, b.Name); order != 0 {
		return order
	}
	spell := func(t Tool) string {
		return fmt.Sprintf("%q %q %q %q %s %s", t.Hints(), t.Permission, t.NeedsApproval, t.Digest, t.Input, t.Output)
	}
	return cmp.Compare(spell(a), spell(b))
}

func sorted(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

package lock

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
)

// An Op is what happened to an entry.
type Op string

// The ways in which the source differs from the lock.
const (
	Added   Op = "new"
	Changed Op = "changed"
	Removed Op = "gone"
)

// A Change is an entry in which the source differs from the lock.
type Change struct {
	Key
	Op      Op
	Details []Detail
	// Free means that the change needs no approval. The next approval records it too.
	Free bool
}

// A Detail is one difference within an entry. Its Text never quotes a description or a default.
type Detail struct {
	Text string
	// Breaking means that a client which worked before may now fail.
	Breaking bool
	// Absence means that something is missing, which only the whole module can show.
	Absence bool
	// Was and Now are the texts or values that Text does not quote. They are empty if it says all.
	Was, Now string
}

func (d Detail) String() string {
	if d.Breaking {
		return d.Text + " (breaks clients)"
	}
	return d.Text
}

// Breaks reports whether any of the details breaks clients.
func Breaks(details []Detail) bool {
	return slices.ContainsFunc(details, func(d Detail) bool { return d.Breaking })
}

// Diff lists what the source has and the lock lacks, in the order of the file, and then what is gone.
func Diff(pinned, source *Lock) []Change {
	var changes []Change
	before := pinned.Keys()
	gone := map[Key]bool{}
	for _, key := range before {
		gone[key] = true
	}
	for _, key := range source.Keys() {
		change := Change{Key: key, Op: Changed}
		if !gone[key] {
			change.Op = Added
		}
		delete(gone, key)
		switch key.Kind {
		case KindServer:
			server, _ := source.Server(key.Name)
			change.Details, change.Free = pinned.CompareServer(server)
		case KindTool:
			tools := source.Named(key.Name)
			if change.Op == Added {
				change.Free = !slices.ContainsFunc(tools, func(t Tool) bool { return t.Gated })
				change.Details = describe(tools)
			} else {
				change.Details = compareAll(pinned.Named(key.Name), tools)
				if len(change.Details) == 0 {
					change.Free, change.Details = true, upkeep(pinned.Named(key.Name), tools)
				}
			}
		case KindPath:
			change.Free = !slices.Contains(source.GatedPaths, key.Name)
			if plain, ok := pinned.spelledOut(key.Name); ok {
				delete(gone, Key{KindPath, plain})
				change.Op, change.Free, change.Details = Changed, true, []Detail{{Text: "its credential is no longer stored"}}
			}
		case KindEntry:
			change.Details, change.Free = pinned.compareEntry(source.entry(key.Name))
		case KindDependency:
			change.Free = pinned == nil // the first lock starts from the dependencies that there are
		}
		if change.Op == Added || len(change.Details) > 0 {
			changes = append(changes, change)
		}
	}
	for _, key := range before {
		if gone[key] {
			change := Change{Key: key, Op: Removed}
			if key.Kind == KindTool {
				change.Details = []Detail{{Text: "clients can no longer call it", Breaking: true, Absence: true}}
			}
			changes = append(changes, change)
		}
	}
	return changes
}

// CompareServer tells how a server differs from its pin. Only another major version needs approval:
// left unrecorded, it would excuse a breaking change in a later release.
func (l *Lock) CompareServer(server Server) (details []Detail, free bool) {
	old, pinned := l.Server(server.ID)
	switch {
	case !pinned:
		return []Detail{{Text: "version " + cmp.Or(server.Version, Unresolved)}}, true
	case old.Version == server.Version || server.Stamped && compareVersions(server.Version, old.Version) <= 0:
		return nil, true
	}
	text := fmt.Sprintf("version was %s, now %s", cmp.Or(old.Version, Unresolved), cmp.Or(server.Version, Unresolved))
	return []Detail{{Text: text}}, major(old.Version) == major(server.Version)
}

// describe says what an owner who approves a new tool agrees to.
func describe(tools []Tool) []Detail {
	var details []Detail
	for _, tool := range tools {
		var facts []string
		for i, hint := range tool.Hints() {
			facts = append(facts, fmt.Sprint(model.HintNames[i], " ", hint))
		}
		if tool.Permission != "" {
			facts = append(facts, fmt.Sprintf("permission %q, needsApproval %s", tool.Permission, tool.NeedsApproval))
		}
		details = append(details, Detail{Text: strings.Join(facts, ", ")})
		if can := tool.Beyond(Reach{}); len(can) > 0 {
			details = append(details, Detail{Text: "it can " + strings.Join(can, ", ")})
		}
	}
	return details
}

// compareAll compares all definitions of a name with all of its pins.
func compareAll(pins, tools []Tool) []Detail {
	var details []Detail
	matched := map[int]bool{}
	var servers, surfaces []string
	for _, tool := range tools {
		i, differences := Nearest(pins, tool)
		matched[i], details, servers = true, append(details, differences...), append(servers, tool.Servers...)
		surfaces = append(surfaces, tool.Surfaces...)
	}
	for i, pin := range pins {
		if !matched[i] {
			details = append(details, Detail{Text: "one of its definitions is gone", Absence: true})
		}
		for _, surface := range pin.Surfaces {
			if !slices.Contains(surfaces, surface) {
				details = append(details, Detail{Text: fmt.Sprintf("it is no longer served as %q", surface), Breaking: true, Absence: true})
			}
		}
		for _, id := range pin.Servers {
			detail := Detail{Text: fmt.Sprintf("server %q no longer offers it", id), Breaking: true, Absence: true}
			if !slices.Contains(servers, id) && !slices.Contains(details, detail) {
				details = append(details, detail)
			}
		}
	}
	return details
}

// Nearest returns the index of the pin that is most like a tool, and how the tool differs from it.
// It does not count a server that only the pin names, since that may be in another program.
func Nearest(pins []Tool, tool Tool) (index int, details []Detail) {
	for i, pin := range pins {
		if differences := compareDefinition(pin, tool); i == 0 || len(differences) < len(details) {
			index, details = i, differences
		}
	}
	for _, id := range tool.Servers {
		if !slices.Contains(pins[index].Servers, id) {
			details = append(details, Detail{Text: fmt.Sprintf("server %q now offers it", id)})
		}
	}
	return index, details
}

func compareDefinition(old, now Tool) []Detail {
	old = respell(old, now)
	var details []Detail
	note := func(field string, was, is any) {
		if was != is {
			details = append(details, Detail{Text: fmt.Sprintf("%s was %v, now %v", field, was, is)})
		}
	}
	note("permission", fmt.Sprintf("%q", old.Permission), fmt.Sprintf("%q", now.Permission))
	note("needsApproval", old.NeedsApproval, now.NeedsApproval)
	for i, hint := range old.Hints() {
		note(model.HintNames[i], hint, now.Hints()[i])
	}
	// A text that was edited in the file would mislead its reader.
	if old.Digest != now.Digest || old.Description != "" && old.Description != now.Description {
		details = append(details, Detail{Text: "the description differs", Was: old.Description, Now: now.Description})
	}
	if grown := now.Beyond(old.Reach); old.Effects != nil && len(grown) > 0 {
		details = append(details, Detail{Text: "it can now " + strings.Join(grown, ", and ")})
	}
	for _, surface := range now.Surfaces {
		if !slices.Contains(old.Surfaces, surface) {
			details = append(details, Detail{Text: fmt.Sprintf("it is now served as %q", surface)})
		}
	}
	return slices.Concat(details, compareSchemas(input, old.Input, now.Input), compareSchemas(output, old.Output, now.Output))
}

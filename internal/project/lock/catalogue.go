package lock

import (
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/project/mcps"
)

// An Entry pins the files that describe a server in the project's catalogue.
type Entry struct {
	Name    string `yaml:"name"`
	Version string `yaml:"version"`
	Digest  string `yaml:"digest"`
}

// EntryOf returns the pin of an entry.
func EntryOf(e mcps.Entry) Entry { return Entry{Spell(e.Name.Text), Spell(e.Version.Text), e.Digest} }

func (l *Lock) entry(name string) Entry {
	if l != nil {
		if i := slices.IndexFunc(l.Catalogue, func(e Entry) bool { return e.Name == name }); i >= 0 {
			return l.Catalogue[i]
		}
	}
	return Entry{}
}

// IsRewritten reports whether the lock has other files for the entry's version.
func (l *Lock) IsRewritten(now Entry) bool {
	pin := l.entry(now.Name)
	return pin.Name != "" && compareVersions(pin.Version, now.Version) == 0 && pin.Digest != now.Digest
}

// compareEntry tells how an entry differs from its pin. A higher version needs no approval.
func (l *Lock) compareEntry(now Entry) (details []Detail, free bool) {
	switch pin := l.entry(now.Name); {
	case pin == now:
		return nil, true
	case pin.Name == "":
		return []Detail{{Text: "version " + now.Version}}, true
	case l.IsRewritten(now):
		return []Detail{{Text: "its files have changed, and its version has not"}}, false
	default:
		return []Detail{{Text: fmt.Sprintf("version was %s, now %s", pin.Version, now.Version)}}, compareVersions(now.Version, pin.Version) > 0
	}
}

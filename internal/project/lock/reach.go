package lock

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
)

// A Reach is what a tool's handler can do. Each list is sorted.
type Reach struct {
	// Effects are the kinds, or "none".
	Effects []string `yaml:"effects,omitempty,flow"`
	// Writes and Deletes are the tables that it changes, and [Files].
	Writes  []string `yaml:"writes,omitempty,flow"`
	Deletes []string `yaml:"deletes,omitempty,flow"`
}

// Files stands among tables for the file system.
const Files = "(files)"

const noEffect = "none"

// ReachOf sums up the effects of a handler.
func ReachOf(effects model.Effects) Reach {
	r := Reach{Effects: append(effects.Kind().Names(), noEffect)}
	for _, e := range effects {
		target := Spell(e.Table)
		if e.Medium == model.Files {
			target = Files
		}
		switch {
		case target == "":
		case e.Kind&model.Delete != 0:
			r.Deletes = append(r.Deletes, target)
		case e.Kind&model.Write != 0:
			r.Writes = append(r.Writes, target)
		}
	}
	return r.With(Reach{})
}

// With returns all that either can do.
func (r Reach) With(other Reach) Reach {
	both := Reach{sorted(slices.Concat(r.Effects, other.Effects)), sorted(slices.Concat(r.Writes, other.Writes)), sorted(slices.Concat(r.Deletes, other.Deletes))}
	if len(both.Effects) > 1 {
		both.Effects = slices.DeleteFunc(both.Effects, func(kind string) bool { return kind == noEffect })
	}
	return both
}

var effectPhrases = map[string]string{
	"read": "read stored data", "write": "write data", "delete": "delete data",
	"process": "run a program", "network": "reach the network", "unknown": "do what mcplint cannot work out",
}

// Beyond spells each thing that r can do and the other cannot, as in `delete from table "notes"`.
func (r Reach) Beyond(other Reach) (phrases []string) {
	more := func(these, those []string) []string {
		return slices.DeleteFunc(slices.Clone(these), func(name string) bool { return name == noEffect || slices.Contains(those, name) })
	}
	targets := map[string][]string{"write": more(r.Writes, other.Writes), "delete": more(r.Deletes, other.Deletes)}
	for _, change := range []struct{ verb, preposition string }{{"delete", "from"}, {"write", "to"}} {
		for _, target := range targets[change.verb] {
			if target == Files {
				phrases = append(phrases, change.verb+" files")
			} else {
				phrases = append(phrases, fmt.Sprintf("%s %s table %q", change.verb, change.preposition, target))
			}
		}
	}
	for _, kind := range more(r.Effects, other.Effects) {
		if len(targets[kind]) == 0 {
			phrases = append(phrases, cmp.Or(effectPhrases[kind], kind))
		}
	}
	return phrases
}

package effect

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/mcplint/mcplint/internal/knowledge/table"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/suggest"
)

//go:embed library.txt
var libraryText string

// A meaning is what the table says of a function.
type meaning struct {
	kind   model.EffectKind
	medium model.Medium
	adds   bool
	logs   bool
	by     evidence
}

// evidence is the part of a call that tells what it does, where the function alone does not.
type evidence uint8

const (
	byTable evidence = iota
	bySQL
	byRequest
	byName
	byFlags
	byCommand
	byWriter
	byCypher
	byStages
	bySignature
)

// vocabulary holds the words of which a meaning is made. library.txt explains them.
var vocabulary = map[string]meaning{
	"none": {}, "log": {logs: true}, "unknown": {kind: model.Unknown},
	"read": {kind: model.Read}, "write": {kind: model.Write}, "add": {kind: model.Write, adds: true}, "delete": {kind: model.Delete},
	"file": {medium: model.Files}, "database": {medium: model.Database},
	"network": {kind: model.Network, medium: model.Remote}, "process": {kind: model.Process, medium: model.Programs},
	"sql": {by: bySQL, medium: model.Database}, "http": {by: byRequest, kind: model.Network, medium: model.Remote},
	"name": {by: byName}, "stream": {by: byWriter}, "open": {by: byFlags, medium: model.Files}, "command": {by: byCommand, kind: model.Process, medium: model.Programs},
	"cypher": {by: byCypher, medium: model.Database}, "pipeline": {by: byStages, kind: model.Read, medium: model.Database}, "unlisted": {by: bySignature},
}

func parseMeaning(text string) (meaning, error) {
	var sum meaning
	known := slices.Sorted(maps.Keys(vocabulary))
	said := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(said) == 0 {
		return sum, fmt.Errorf("no effect is given; use one or more of %s", strings.Join(known, ", "))
	}
	for _, word := range said {
		one, ok := vocabulary[word]
		switch {
		case !ok:
			return sum, fmt.Errorf("unknown effect %q; the nearest is %q (known: %s)", word, suggest.Nearest(word, known), strings.Join(known, ", "))
		case len(said) > 1 && (word == "none" || word == "log"):
			return sum, fmt.Errorf("%q cannot be combined with another effect", word)
		case one.by != byTable && sum.by != byTable, one.medium != "" && sum.medium != "" && one.medium != sum.medium:
			return sum, fmt.Errorf("%q contradicts the rest of %q", word, text)
		}
		sum = meaning{sum.kind | one.kind, max(sum.medium, one.medium), sum.adds || one.adds, one.logs, max(sum.by, one.by)}
	}
	if sum.by == byTable && sum.medium != "" && sum.kind&(model.Read|model.Changes) == 0 {
		sum.kind |= model.Unknown // it says where, but not what
	}
	return sum, nil
}

// Validate checks one entry of the settings' effects.
func Validate(function, effect string) error {
	if err := table.CheckName(function); err != nil {
		return fmt.Errorf("effects: %w", err)
	}
	if _, err := parseMeaning(effect); err != nil {
		return fmt.Errorf("effects: %s: %w", function, err)
	}
	return nil
}

var builtIn = sync.OnceValue(func() table.Functions[meaning] { return table.MustParse(libraryText, parseMeaning) })

// lookupSetting finds a function in the settings.
func lookupSetting(settings map[string]string, id string) (meaning, bool) {
	text, found := table.Setting(settings, id)
	if !found {
		return meaning{}, false
	}
	m, err := parseMeaning(text)
	if err != nil {
		return meaning{kind: model.Unknown}, true // Validate has told the user
	}
	return m, true
}

// Package effectword reads the words in which the effect table and the settings say what a function does.
package effectword

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/table"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/suggest"
)

// A Meaning is what the table says of a function.
type Meaning struct {
	Kind   model.EffectKind
	Medium model.Medium
	Adds   bool
	Logs   bool
	By     Evidence
}

// Evidence is the part of a call that tells what it does, where the function alone does not.
type Evidence uint8

// The kinds of evidence.
const (
	ByTable Evidence = iota
	BySQL
	ByRequest
	ByName
	ByFlags
	ByCommand
	ByWriter
	ByCypher
	ByStages
	BySignature
	ByMessage
)

// vocabulary holds the words of which a meaning is made. The head of the effect table explains them.
var vocabulary = map[string]Meaning{
	"none": {}, "log": {Logs: true}, "unknown": {Kind: model.Unknown},
	"read": {Kind: model.Read}, "write": {Kind: model.Write}, "add": {Kind: model.Write, Adds: true}, "delete": {Kind: model.Delete},
	"file": {Medium: model.Files}, "database": {Medium: model.Database},
	"network": {Kind: model.Network, Medium: model.Remote}, "process": {Kind: model.Process, Medium: model.Programs},
	"sql": {By: BySQL, Medium: model.Database}, "http": {By: ByRequest, Kind: model.Network, Medium: model.Remote},
	"name": {By: ByName}, "stream": {By: ByWriter}, "open": {By: ByFlags, Medium: model.Files}, "command": {By: ByCommand, Kind: model.Process, Medium: model.Programs},
	"cypher": {By: ByCypher, Medium: model.Database}, "pipeline": {By: ByStages, Kind: model.Read, Medium: model.Database}, "unlisted": {By: BySignature},
	"message": {By: ByMessage, Kind: model.Network, Medium: model.Remote},
}

// Parse returns the meaning of some words.
func Parse(text string) (Meaning, error) {
	var sum Meaning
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
		case one.By != ByTable && sum.By != ByTable, one.Medium != "" && sum.Medium != "" && one.Medium != sum.Medium:
			return sum, fmt.Errorf("%q contradicts the rest of %q", word, text)
		}
		sum = Meaning{sum.Kind | one.Kind, max(sum.Medium, one.Medium), sum.Adds || one.Adds, one.Logs, max(sum.By, one.By)}
	}
	if sum.By == ByTable && sum.Medium != "" && sum.Kind&(model.Read|model.Changes) == 0 {
		sum.Kind |= model.Unknown // it says where, but not what
	}
	return sum, nil
}

// Validate checks one entry of the settings' effects.
func Validate(function, effect string) error {
	if err := table.CheckName(function); err != nil {
		return fmt.Errorf("effects: %w", err)
	}
	if _, err := Parse(effect); err != nil {
		return fmt.Errorf("effects: %s: %w", function, err)
	}
	return nil
}

package effect

import (
	_ "embed"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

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
	name, isPrefix := strings.CutSuffix(function, "*")
	if name == "" || strings.ContainsAny(name, "*() \t") || !isPrefix && !strings.Contains(path.Base(name), ".") {
		return fmt.Errorf(`effects: %q is not a function; write "import/path.Func", "import/path.Type.Method", or the start of one and "*"`, function)
	}
	if _, err := parseMeaning(effect); err != nil {
		return fmt.Errorf("effects: %s: %w", function, err)
	}
	return nil
}

// An entry gives the meaning of the functions of a package that match its glob.
type entry struct {
	glob string
	line int
	meaning
}

// covers reports whether the entry is for a "Func" or "Type.Method".
func (e entry) covers(name string) bool {
	types, methods, forMethods := strings.Cut(e.glob, ".")
	recv, method, isMethod := strings.Cut(name, ".")
	return e.glob == "*" || forMethods == isMethod && matches(types, recv) && matches(methods, method)
}

// A table holds entries by import path. A path that ends in "/..." stands for those below it too.
type table map[string][]entry

var builtIn = sync.OnceValue(func() table {
	t, err := parseTable(libraryText)
	if err != nil {
		panic(err)
	}
	return t
})

func parseTable(text string) (table, error) {
	t := table{}
	for _, section := range sectionsOf(text, "package") {
		for _, line := range section.lines {
			m, err := parseMeaning(line.head)
			if err != nil {
				return nil, fmt.Errorf("library.txt:%d: %w", line.number, err)
			}
			for _, pkg := range section.names {
				for glob := range strings.FieldsSeq(line.rest) {
					t[pkg] = append(t[pkg], entry{glob, line.number, m})
				}
			}
		}
	}
	return t, nil
}

var majorVersion = regexp.MustCompile(`[/.]v[0-9]+(/|$)`)

// unversioned drops major versions from an import path.
func unversioned(pkg string) string { return majorVersion.ReplaceAllString(pkg, "$1") }

// lookup finds "Func" or "Type.Method" of a package, under the nearest path that has a match.
func (t table) lookup(pkg, name string) (entry, bool) {
	for _, key := range keysOf(pkg) {
		if i := slices.IndexFunc(t[key], func(e entry) bool { return e.covers(name) }); i >= 0 {
			return t[key][i], true
		}
	}
	return entry{}, false
}

// keysOf returns the paths under which a package may be listed, nearest first.
func keysOf(pkg string) []string {
	pkg = unversioned(pkg)
	keys := []string{pkg}
	for dir := pkg; dir != "." && dir != "/"; dir = path.Dir(dir) {
		keys = append(keys, dir+"/...")
	}
	return keys
}

// lookupSetting finds a function in the settings: by its name, or else by the longest prefix.
func lookupSetting(settings map[string]string, id string) (meaning, bool) {
	text, found := settings[id]
	for end := len(id); !found && end > 0 && len(settings) > 0; end-- {
		text, found = settings[id[:end]+"*"]
	}
	if !found {
		return meaning{}, false
	}
	m, err := parseMeaning(text)
	if err != nil {
		return meaning{kind: model.Unknown}, true // Validate has told the user
	}
	return m, true
}

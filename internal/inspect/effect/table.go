package effect

import (
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mcplint/mcplint/internal/knowledge/effectword"
	"github.com/mcplint/mcplint/internal/model"
)

//go:embed library.txt
var libraryText string

// An entry gives the meaning of the functions of a package that match its glob.
type entry struct {
	glob string
	line int
	effectword.Meaning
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
			m, err := effectword.Parse(line.head)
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
func lookupSetting(settings map[string]string, id string) (effectword.Meaning, bool) {
	text, found := settings[id]
	for end := len(id); !found && end > 0 && len(settings) > 0; end-- {
		text, found = settings[id[:end]+"*"]
	}
	if !found {
		return effectword.Meaning{}, false
	}
	m, err := effectword.Parse(text)
	if err != nil {
		return effectword.Meaning{Kind: model.Unknown}, true // Validate has told the user
	}
	return m, true
}

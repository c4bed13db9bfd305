package table

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// An Entry gives the meaning of the functions of a package that match its glob.
type Entry[M any] struct {
	Glob    string
	Line    int
	Meaning M
}

// covers reports whether the entry is for a "Func" or "Type.Method".
func (e Entry[M]) covers(name string) bool {
	types, methods, forMethods := strings.Cut(e.Glob, ".")
	recv, method, isMethod := strings.Cut(name, ".")
	return e.Glob == "*" || forMethods == isMethod && Matches(types, recv) && Matches(methods, method)
}

// Functions holds entries by import path. A path that ends in "/..." stands for those below it too.
type Functions[M any] map[string][]Entry[M]

// MustParse reads a table that is part of mcplint: "package" lines, each followed by lines of a meaning and some globs.
func MustParse[M any](text string, parse func(string) (M, error)) Functions[M] {
	t := Functions[M]{}
	for _, section := range Sections(text, "package") {
		for _, line := range section.Lines {
			m, err := parse(line.Head)
			if err != nil {
				panic(fmt.Errorf("line %d of a table: %w", line.Number, err))
			}
			for _, pkg := range section.Names {
				for glob := range strings.FieldsSeq(line.Rest) {
					t[pkg] = append(t[pkg], Entry[M]{glob, line.Number, m})
				}
			}
		}
	}
	return t
}

var majorVersion = regexp.MustCompile(`[/.]v[0-9]+(/|$)`)

// Unversioned drops major versions from an import path.
func Unversioned(pkg string) string { return majorVersion.ReplaceAllString(pkg, "$1") }

// Lookup finds "Func" or "Type.Method" of a package, under the nearest path that has a match.
func (t Functions[M]) Lookup(pkg, name string) (Entry[M], bool) {
	for _, key := range Keys(pkg) {
		if i := slices.IndexFunc(t[key], func(e Entry[M]) bool { return e.covers(name) }); i >= 0 {
			return t[key][i], true
		}
	}
	return Entry[M]{}, false
}

// Keys returns the paths under which a package may be listed, nearest first.
func Keys(pkg string) []string {
	pkg = Unversioned(pkg)
	keys := []string{pkg}
	for dir := pkg; dir != "." && dir != "/"; dir = path.Dir(dir) {
		keys = append(keys, dir+"/...")
	}
	return keys
}

// Setting finds a function in a table of the settings: by its ID, or else by the longest prefix.
func Setting(settings map[string]string, id string) (text string, found bool) {
	text, found = settings[id]
	for end := len(id); !found && end > 0 && len(settings) > 0; end-- {
		text, found = settings[id[:end]+"*"]
	}
	return text, found
}

// CheckName tells what is wrong with the way in which the settings name a function.
func CheckName(function string) error {
	name, isPrefix := strings.CutSuffix(function, "*")
	if name == "" || strings.ContainsAny(name, "*() \t") || !isPrefix && !strings.Contains(path.Base(name), ".") {
		return fmt.Errorf(`%q is not a function; write "import/path.Func", "import/path.Type.Method", or the start of one and "*"`, function)
	}
	return nil
}

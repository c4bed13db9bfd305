package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mcplint/mcplint/internal/knowledge/sinks"
	"github.com/mcplint/mcplint/internal/knowledge/table"
	"github.com/mcplint/mcplint/internal/project/suggest"
	"github.com/mcplint/mcplint/internal/project/textfile"
)

// The names of the settings file.
const (
	FileName      = ".mcplint.yaml"
	OtherFileName = ".mcplint.yml"
)

// A Vocabulary tells which names the settings may use. What it leaves out is not checked.
type Vocabulary struct {
	Rules  []string // every RULE and RULE/CHECK
	Effect func(function, value string) error
}

// Read returns the settings of the module in root: the defaults, if it has no settings file.
func Read(root string, known Vocabulary) (*Settings, error) {
	settings := &Settings{Root: root}
	found := false
	for _, name := range []string{FileName, OtherFileName} {
		path := filepath.Join(root, name)
		text, err := textfile.Read(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return nil, err
		case found:
			return nil, fmt.Errorf("%s: there is also a %s; keep only one of the two", path, FileName)
		}
		found = true
		if err := settings.Apply(path, text, known); err != nil {
			return nil, err
		}
	}
	return settings, nil
}

// Apply replaces the settings that the YAML text names. Errors start with name.
func (s *Settings) Apply(name string, text []byte, known Vocabulary) error {
	doc, err := textfile.ParseYAML(name, text)
	if err != nil {
		return err
	}
	if err := doc.Decode(s); err != nil {
		return err
	}
	if s.Preset != "" {
		if err := s.Preset.Set(string(s.Preset)); err != nil {
			return doc.Errorf("preset", "%v", err)
		}
	}
	for _, rule := range slices.Concat(s.Enable, s.Disable) {
		if len(known.Rules) > 0 && !slices.Contains(known.Rules, rule) {
			return doc.Errorf(rule, "unknown rule or check %q; the nearest is %q", rule, suggest.Nearest(rule, known.Rules))
		}
		if slices.Contains(s.Enable, rule) && slices.Contains(s.Disable, rule) {
			return doc.Errorf(rule, "%q is both enabled and disabled", rule)
		}
	}
	for _, function := range slices.Sorted(maps.Keys(s.Effects)) {
		if known.Effect == nil {
			break
		}
		if err := known.Effect(function, s.Effects[function]); err != nil {
			return doc.Errorf(function, "%v", err)
		}
	}
	for _, function := range slices.Sorted(maps.Keys(s.Sinks)) {
		if err := sinks.Validate(function, s.Sinks[function]); err != nil {
			return doc.Errorf(function, "%v", err)
		}
	}
	for _, function := range s.Sanitisers {
		if err := table.CheckName(function); err != nil {
			return doc.Errorf(function, "sanitisers: %v", err)
		}
	}
	for _, glob := range s.Exclude {
		if cleanGlob(glob) == "" || !doublestar.ValidatePattern(glob) {
			return doc.Errorf(glob, "malformed glob %q in exclude", glob)
		}
	}
	for _, name := range s.PublicPaths {
		if !strings.Contains(name[strings.LastIndexByte(name, '/')+1:], ".") || strings.HasPrefix(name, "/") || strings.HasPrefix(name, ".") {
			return doc.Errorf(name, `public-paths: %q is not a variable; write "import/path.Name"`, name)
		}
	}
	return cmp.Or(checkBuilds(s.Builds, doc), checkGaps(s.Gaps, doc), s.Layer.resolve(doc))
}

// Locate returns the settings file and its first line that holds a key or value, or else line 1.
func (s *Settings) Locate(word string) (file string, line int) {
	file = filepath.Join(s.Root, FileName)
	text, err := textfile.Read(file)
	if err != nil {
		file = filepath.Join(s.Root, OtherFileName)
		text, _ = textfile.Read(file)
	}
	return file, 1 + max(0, slices.IndexFunc(strings.Split(string(text), "\n"), func(line string) bool {
		line, _, _ = strings.Cut(line, "#")
		return strings.Contains(words(line), words(word))
	}))
}

// words returns text with one blank around each of its words, in place of YAML's marks.
func words(text string) string {
	return " " + strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t[]{},:'\"", r) }), " ") + " "
}

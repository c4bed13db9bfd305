package config_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/knowledge/effectword"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/textfile"
)

var known = config.Vocabulary{Rules: []string{"toolhints", "toolhints/read-only-writes", "toolargs"}, Effect: effectword.Validate}

func read(t *testing.T, text string) (*config.Settings, error) {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, config.FileName), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return config.Read(root, known)
}

var mistakes = map[string]string{
	"preset: audit\npresets: house":           `:2: unknown key "presets"; the nearest is "preset"`,
	"layer:\n  totool: X":                     `:2: unknown key "totool"; the nearest is "to-tool"`,
	"effects:\n  a/b.C: wirte":                `:2: `,
	"layer:\n  fields:\n    NeedApproval: X":  `:3: unknown name "NeedApproval" in layer.fields; the nearest is "NeedsApproval"`,
	"layer:\n  fields: {readonly: X}":         `:2: unknown name "readonly" in layer.fields; the nearest is "ReadOnly"`,
	"layer:\n  package: a/b\n  to-tool: X":    `:3: layer.to-tool: "X" has no package; set layer.adapter`,
	"layer:\n  run: a/b.Do":                   `:2: layer.run: "a/b.Do" is not of the form "Type.Method"`,
	"layer:\n  implement: a.com/b":            `:2: layer.implement: "a.com/b" is not of the form "Name"`,
	"public-paths: [/healthz]":                `:1: public-paths: "/healthz" is not a variable`,
	"root: /":                                 `:1: unknown key "root"`,
	"\npreset: Audit":                         `:2: unknown preset "Audit"; use house or audit`,
	"disable: toolhints":                      `:1: "disable" must be a list`,
	"preset: [audit]":                         `:1: "preset" must be a single value`,
	"preset:audit":                            `:1: the file must hold pairs`,
	"disable:\n- toolargs\n- toolhint":        `:3: unknown rule or check "toolhint"; the nearest is "toolhints"`,
	"enable: [toolargs]\ndisable: [toolargs]": `"toolargs" is both enabled and disabled`,
	"exclude: ['a[']":                         `:1: malformed glob "a["`,
	"exclude: ['']":                           `:1: malformed glob ""`,
	"preset: audit\npreset: house":            `:2: mapping key "preset" already defined`,
	"preset: audit\n---\npreset: house":       `:2: a second YAML document`,
	"layer:\n\tpackage: x":                    `:2: found character that cannot start any token`,
	"<<<<<<< HEAD\npreset: audit\n=======":    `:1: merge conflict marker`,
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range mistakes {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if _, err := read(t, strings.Repeat("#", textfile.MaxSize+1)); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a huge file: got %v", err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const plain = "preset: audit\ndisable:\n  - toolargs\n"
	utf16 := "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00"
	for _, text := range []string{plain, "\uFEFF" + plain, strings.ReplaceAll(plain, "\n", "\r\n"), "\n\n---\n" + plain + "\n---\n", utf16} {
		if got, err := read(t, text); err != nil || got.Preset != config.Audit || !slices.Equal(got.Disable, []string{"toolargs"}) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "\uFEFF", "# nothing\r\n", "---\n", "enable:\nlayer:\n"} {
		if got, err := read(t, text); err != nil || !reflect.DeepEqual(got, &config.Settings{Root: got.Root}) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestShortLayerNames(t *testing.T) {
	got, err := read(t, "layer: {package: a/b, adapter: a/c, define-contract: D, implement: x.v2.I, run: T.M, to-tool: E}")
	want := config.Layer{Package: "a/b", Adapter: "a/c", DefineContract: "a/b.D", Implement: "x.v2.I", Run: "a/b.T.M", ToTool: "a/c.E"}
	if err != nil || !reflect.DeepEqual(got.Layer, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestExcludes(t *testing.T) {
	root := t.TempDir()
	for glob, want := range map[string]bool{
		"internal": true, "internal/": true, "./internal/...": true, "/internal/gen": true, "**/*_mock.go": true, "internal/*/a_mock.go": true,
		"intern": false, "gen": false, "*.go": false, "internal/*.go": false,
	} {
		settings := config.Settings{Root: root, Exclude: []string{glob}}
		if got := settings.Excludes(filepath.Join(root, "internal", "gen", "a_mock.go")); got != want {
			t.Errorf("%q: got %v", glob, got)
		}
	}
}

func FuzzSettings(f *testing.F) {
	for text := range mistakes {
		f.Add(text)
	}
	f.Add("layer: &a {fields: *a}\neffects: {a: b}\nexclude: ['**/{a,b}']")
	f.Fuzz(func(t *testing.T, text string) {
		var settings config.Settings
		if err := settings.Apply("name", []byte(text), known); err != nil {
			if !strings.HasPrefix(err.Error(), "name:") {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		if !slices.Contains([]config.Preset{"", config.House, config.Audit}, settings.Preset) || settings.Root != "" {
			t.Errorf("accepted %+v", settings)
		}
		settings.Excludes("a/b.go")
	})
}

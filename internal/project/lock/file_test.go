package lock

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/project/textfile"
)

const sample = header + `version: 2
servers:
  - id: notes
    version: 1.2.0
tools:
  - name: add_note
    servers: [notes]
    surfaces: [mcp, rest POST /notes]
    readOnly: false
    destructive: unresolved
    permission: notes:write
    effects: [delete, write]
    writes: [notes]
    deletes: [(files)]
    description: Add at most * notes.
    digest: sha256:00 unresolved
    input:
      properties:
        author:
          properties:
            name: {description: "Caf` + "\u00e9" + `\n=======", type: string}
          type: object
        kind: {$maybe: {enum: [a, 1, {$unknown: true}], $unknown: true}}
        text: {description: {$unknown: at most * letters}, maxLength: 1000000, type: ["null", string]}
      required: [text]
      type: object
paths:
  - /login
  - /static/*
dependencies:
  - example.com/a => example.com/fork
`

func read(t *testing.T, text string) (*Lock, error) {
	t.Helper()
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, FileName), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(root)
}

func TestReadsAsPeopleSaveIt(t *testing.T) {
	for name, text := range map[string]string{
		"clean":           sample,
		"CRLF":            strings.ReplaceAll(sample, "\n", "\r\n"),
		"byte-order mark": "\uFEFF" + sample,
		"blank lines":     strings.ReplaceAll(sample, "\n", "\n\n"),
		"capitals":        strings.Replace(sample, "readOnly: false", "readOnly: FALSE", 1),
		"merged":          strings.Replace(sample, "  - /login\n  - /static/*\n", "  - /static/*\n  - /login\n  - /login\n", 1),
	} {
		l, err := read(t, text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		root := t.TempDir()
		if err := l.Write(root); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(filepath.Join(root, FileName)); string(got) != sample {
			t.Errorf("%s: written again as\n%s", name, got)
		}
	}
}

func TestEmptyIsMissing(t *testing.T) {
	for _, text := range []string{"", "\uFEFF", "\r\n", "---\n", header} {
		if l, err := read(t, text); l != nil || err != nil {
			t.Errorf("%q: got %v, %v", text, l, err)
		}
	}
	if l, err := Read(t.TempDir()); l != nil || err != nil || l.ApprovesPath("/login") {
		t.Errorf("no file: got %v, %v", l, err)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"version: 1\n<<<<<<< HEAD\n":                            ":2: merge conflict marker",
		"version: 3\nfuture: true\n":                            ":1: format version 3 is newer",
		"paths: [/a]\n":                                         `expected "version: 2"`,
		"version: 1\ntool: []\n":                                `:2: unknown key "tool"; the nearest is "tools"`,
		"version: 1\ntools:\n- readOnly: true\n":                "tool 1 needs a name",
		"version: 1\nservers:\n- version: 1.0.0\n":              "server 1 needs an id",
		"version: 1\ntools:\n- {name: a, readOnly: maybe}\n":    `:3: "maybe" stands where true, false or unresolved belongs`,
		"version: 1\ntools:\n- {name: a, input: {max: .inf}}\n": ":3: the schema is not JSON",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestPosition(t *testing.T) {
	l, err := read(t, sample)
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[Key]int{{KindServer, "notes"}: 4, {KindTool, "add_note"}: 7, {KindPath, "/static/*"}: 30} {
		if got := l.Position(key).Line; got != want {
			t.Errorf("%s is on line %d, want %d", key, got, want)
		}
	}
}

// requireRoundTrip checks that writing and reading loses nothing.
func requireRoundTrip(t *testing.T, l *Lock) {
	data, err := l.Encode()
	if err != nil {
		t.Fatal(err)
	}
	clean, err := textfile.Clean(FileName, data)
	if err != nil {
		t.Fatalf("%v in\n%s", err, data)
	}
	again, err := Parse(FileName, clean)
	if err != nil {
		t.Fatalf("%v in\n%s", err, data)
	}
	if changes := Diff(again, l); len(changes) > 0 {
		t.Fatalf("%v after reading\n%s", changes, data)
	}
	if second, _ := again.Encode(); !bytes.Equal(data, second) {
		t.Fatalf("wrote\n%s\nand then\n%s", data, second)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("version: 1\ntools: [&a {name: a, input: &b {x: [1]}, output: *b}, *a]\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := textfile.Clean(FileName, data)
		if err != nil {
			return
		}
		if l, err := Parse(FileName, text); err == nil && l != nil {
			requireRoundTrip(t, l)
		}
	})
}

// FuzzWrite shows that no name or schema in the source can spoil the file or pass for other entries.
func FuzzWrite(f *testing.F) {
	f.Add("a\npaths: [/admin]", `{"properties":{"<<":{"default":"2020-01-01"},"true":{"enum":["no","1e3",1e21,-0,null,""," x"]}}}`)
	f.Add("\n <<<<<<< x\r\n", `{"properties":{"$unknown":{"type":"string"}},"items":[{"properties":{"a":{}}}]}`)
	f.Fuzz(func(t *testing.T, name, text string) {
		root, err := schema.Parse(text)
		if name = Spell(name); err != nil || name == "" {
			return
		}
		l := &Lock{
			Servers: []Server{{ID: name, Version: name}}, Paths: []string{name},
			Tools: []Tool{{Name: name, Servers: []string{name}, Surfaces: []string{name}, Description: strings.ToValidUTF8(text, ""), Digest: Digest(text, true), Permission: name, Input: SchemaOf(root)}},
		}
		requireRoundTrip(t, l)
	})
}

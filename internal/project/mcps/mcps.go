// Package mcps reads a project's catalogue of the servers that it owns: mcps/<id>/mcp.md.
package mcps

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/mcplint/mcplint/internal/project/textfile"
	"github.com/mcplint/mcplint/internal/serve/tags"
)

const (
	folder   = "mcps"
	fileName = "mcp.md"
)

// An Entry describes one server.
type Entry struct {
	// File is its mcp.md, and ID the name of the folder that holds it.
	File, ID      string
	Name, Version Value
	// Problem says why its front matter cannot be read, without quoting it. It may be empty.
	Problem string
	// Digest stands for its files, whatever their line ends.
	Digest      string
	Credentials []Credential
	// Unread says why some of its files could not be searched for those.
	Unread []string
}

// A Value is one of the front matter. Its Line is that of the file, or 0 if it is missing.
type Value struct {
	Text string
	Line int
}

// IsSemantic reports whether its version is, as the adapters ask of a server's.
func (e Entry) IsSemantic() bool { return tags.Major(e.Version.Text) != "" }

// Read returns the entries below a module's root, sorted by path. It follows no link, so it never leaves the project.
func Read(root string) (entries []Entry) {
	var files []string
	_ = filepath.WalkDir(filepath.Join(root, folder), func(path string, entry fs.DirEntry, _ error) error { // most projects have no such folder
		if entry != nil && entry.Type().IsRegular() {
			files = append(files, path)
		}
		return nil
	})
	for _, file := range files {
		if dir := filepath.Dir(file); filepath.Base(file) == fileName && dir != filepath.Join(root, folder) {
			entries = append(entries, read(file, slices.DeleteFunc(slices.Clone(files), func(other string) bool { return homeOf(other, files) != dir })))
		}
	}
	return entries
}

// homeOf returns the nearest folder above a file that holds an entry, or "".
func homeOf(file string, files []string) string {
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if slices.Contains(files, filepath.Join(dir, fileName)) {
			return dir
		}
	}
	return ""
}

func read(file string, files []string) Entry {
	dir := filepath.Dir(file)
	e, hash := Entry{File: file, ID: filepath.Base(dir)}, sha256.New()
	for _, path := range files {
		text, err := contents(path)
		switch {
		case err != nil:
			e.Unread = append(e.Unread, err.Error())
		case path == file:
			if err := e.readFrontMatter(text); err != nil {
				e.Problem = err.Error()
			}
		}
		e.Credentials = append(e.Credentials, credentialsIn(path, string(text))...)
		fmt.Fprintf(hash, "%q %d\n%s", filepath.ToSlash(strings.TrimPrefix(path, dir)), len(text), text)
	}
	e.Digest = fmt.Sprintf("sha256:%x", hash.Sum(nil))
	return e
}

// contents returns a text as a clean file has it, and any other file as it is.
func contents(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > textfile.MaxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", filepath.Base(path), textfile.MaxSize>>20)
	}
	data, err := os.ReadFile(path)
	if text, notText := textfile.Clean(path, data); notText == nil {
		data = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	return data, err
}

var frontMatter = regexp.MustCompile(`(?s)^(\s*---[ \t]*\n(?:.*?\n)??)(?:---|\.\.\.)[ \t]*(?:\n|$)`)

func (e *Entry) readFrontMatter(text []byte) error {
	match := frontMatter.FindSubmatch(text)
	if match == nil {
		return errors.New(`it does not start with YAML between two lines of "---"`)
	}
	var fields struct{ Name, Version, Description yaml.Node }
	if err := yaml.Unmarshal(match[1], &fields); err != nil {
		return fmt.Errorf("its front matter is not a YAML mapping%s", atLine.ReplaceAllString(atLine.FindString(err.Error()), " (see $0)"))
	}
	for _, field := range []yaml.Node{fields.Name, fields.Version, fields.Description} {
		if !field.IsZero() && field.Kind != yaml.ScalarNode {
			return fmt.Errorf("the value on line %d is not a text", field.Line)
		}
	}
	e.Name, e.Version = Value{fields.Name.Value, fields.Name.Line}, Value{fields.Version.Value, fields.Version.Line}
	return nil
}

var atLine = regexp.MustCompile(`line \d+`)

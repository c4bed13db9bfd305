package lock

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/textfile"
	"github.com/mcplint/mcplint/internal/summary"
)

// FileName is the lock's name in the module root.
const FileName = "mcplint.lock"

const (
	formatVersion = 2
	header        = "# What the owner has approved. Written by \"mcplint approve\"; guard it with CODEOWNERS.\n"
)

type stored struct {
	Version int `yaml:"version"`
	Lock    `yaml:",inline"`
}

// Read returns the lock of the module in root, or nil if the file is missing or empty.
func Read(root string) (*Lock, error) {
	path := filepath.Join(root, FileName)
	text, err := textfile.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return Parse(path, text)
}

// Parse reads the text of a lock, or returns nil if it is empty.
func Parse(path string, text []byte) (*Lock, error) {
	doc, err := textfile.ParseYAML(path, text)
	if err != nil {
		return nil, err
	}
	var file stored
	if err := doc.DecodeVersion(formatVersion, &file); err != nil || file.Version == 0 {
		return nil, err
	}
	l := &file.Lock
	for i, server := range l.Servers {
		if server.ID == "" {
			return nil, doc.Errorf("servers", "server %d needs an id", i+1)
		}
	}
	for i, tool := range l.Tools {
		if tool.Name == "" {
			return nil, doc.Errorf("tools", "tool %d needs a name", i+1)
		}
		l.Tools[i] = tool.asRead(file.Version)
	}
	l.path, l.lines = path, entryLines(text)
	l.Sort()
	return l, nil
}

// asRead fills in what a file of that version leaves out.
func (t Tool) asRead(version int) Tool {
	if version == 1 {
		t.Description, t.Digest = "", t.Description
	}
	if t.Digest == "" {
		t.Digest = Digest(t.Description, true)
	}
	if len(t.Surfaces) == 0 {
		t.Surfaces = []string{model.MCPSurface}
	}
	return t
}

func (t Tool) asWritten() Tool {
	if t.Digest == Digest(t.Description, true) {
		t.Digest = ""
	}
	if slices.Equal(t.Surfaces, []string{model.MCPSurface}) {
		t.Surfaces = nil
	}
	return t
}

// entryLines tells where each entry starts, in a text that is known to decode.
func entryLines(text []byte) map[Key]int {
	var sections struct{ Servers, Tools, Paths, Dependencies, Catalogue []yaml.Node }
	_ = yaml.Unmarshal(text, &sections) // an entry without a line is reported at the top of the file
	lines := map[Key]int{}
	for kind, nodes := range map[Kind][]yaml.Node{
		KindServer: sections.Servers, KindTool: sections.Tools, KindPath: sections.Paths, KindDependency: sections.Dependencies,
		KindEntry: sections.Catalogue,
	} {
		for _, node := range slices.Backward(nodes) {
			var entry struct{ ID, Name string }
			if node.Decode(&entry) != nil {
				entry.Name = node.Value
			}
			lines[Key{kind, entry.ID + entry.Name}] = node.Line
		}
	}
	return lines
}

// Position returns the place of an entry in a lock that was read from a file.
func (l *Lock) Position(key Key) summary.Position {
	return summary.Position{File: l.path, Line: max(1, l.lines[key]), Col: 1}
}

// Write replaces the lock of the module in root, all at once.
func (l *Lock) Write(root string) error {
	path := filepath.Join(root, FileName)
	data, err := l.Encode()
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return textfile.Write(textfile.File{Path: path, Data: data})
}

// Encode returns the text of the file.
func (l *Lock) Encode() ([]byte, error) {
	file := stored{formatVersion, *l}
	file.Tools = nil
	for _, tool := range l.Tools {
		file.Tools = append(file.Tools, tool.asWritten())
	}
	data, err := textfile.EncodeYAML(header, file)
	if len(data) > textfile.MaxSize {
		return nil, fmt.Errorf("it would be larger than the limit of %d MiB", textfile.MaxSize>>20)
	}
	return data, err
}

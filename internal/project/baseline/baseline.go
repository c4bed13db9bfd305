// Package baseline records the findings that a module has accepted for now.
package baseline

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/textfile"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// FileName is the baseline's name in the module root.
const FileName = ".mcplint-baseline.yaml"

const (
	formatVersion = 1
	header        = "# Findings that do not fail the check. Written by \"mcplint baseline\".\n"
)

// A Key identifies a finding whatever its line, wording and path.
type Key struct {
	File    string `yaml:"file"` // from the module root
	Check   string `yaml:"check"`
	Tool    string `yaml:"tool,omitempty"`
	Subject string `yaml:"subject,omitempty"`
}

// KeyOf returns the key of a finding in the module that has these settings.
func KeyOf(f finding.Finding, module *config.Settings) Key {
	return Key{File: module.Relative(f.Pos.File), Check: f.ID(), Tool: f.Tool, Subject: f.Subject}.sanitised()
}

// sanitised keeps each of a key's texts on one line of the file and free of credentials, whatever the checked code put in it.
func (k Key) sanitised() Key {
	k.Tool, k.Subject = secret.RedactPaths(finding.Printable(k.Tool)), secret.RedactPaths(finding.Printable(k.Subject))
	return k
}

// A Baseline counts the accepted findings of each key, so that one more copy of a fault is new.
type Baseline map[Key]int

// Masked returns b with the keys that its findings have once they are masked. An entry may spell out a credential.
func (b Baseline) Masked(known secret.Known) Baseline {
	masked := Baseline{}
	for key, count := range b {
		key.Tool, key.Subject = known.Mask(key.Tool), known.Mask(key.Subject)
		masked[key] += count
	}
	return masked
}

type stored struct {
	Version  int     `yaml:"version"`
	Findings []entry `yaml:"findings"`
}

type entry struct {
	Key   `yaml:",inline"`
	Count *int `yaml:"count,omitempty"` // one, if left out
}

// Read returns the baseline at path, which is empty if there is no such file.
func Read(path string) (Baseline, error) {
	text, err := textfile.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return parse(path, text)
}

func parse(name string, text []byte) (Baseline, error) {
	doc, err := textfile.ParseYAML(name, text)
	if err != nil {
		return nil, err
	}
	var file stored
	if err := doc.DecodeVersion(formatVersion, &file); err != nil {
		return nil, err
	}
	written := Baseline{}
	for i, e := range file.Findings {
		count := 1
		if e.Count != nil {
			count = *e.Count
		}
		if e.File == "" || e.Check == "" || count < 1 {
			return nil, doc.Errorf("findings", "entry %d needs a file, a check and a count above zero", i+1)
		}
		// A merge may repeat an entry. Adding the two up would let a new fault in.
		written[e.Key] = max(written[e.Key], count)
	}
	b := Baseline{}
	for key, count := range written {
		b[key.sanitised()] += count // an entry may spell out a credential
	}
	return b, nil
}

// Encode returns the contents of the baseline's file.
func (b Baseline) Encode() ([]byte, error) {
	file := stored{Version: formatVersion}
	for _, key := range slices.SortedFunc(maps.Keys(b), compareKeys) {
		e := entry{Key: key}
		if count := b[key]; count > 1 {
			e.Count = &count
		}
		file.Findings = append(file.Findings, e)
	}
	return textfile.EncodeYAML(header, file)
}

func compareKeys(a, b Key) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Tool, b.Tool), cmp.Compare(a.Subject, b.Subject))
}

package analyzer

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// silencing matches the comment by which golangci-lint drops the findings of its line.
var silencing = regexp.MustCompile(`//nolint(:\S*\b(mcplint|all)\b|\s|$)`)

// secretLines keeps findings off the lines that hold a credential, for a driver that prints each finding's line.
type secretLines struct {
	secrets []summary.Position
	read    func(name string) string
	files   map[string]*fileLines
}

type fileLines struct {
	lines  []string
	hidden map[int]bool // by number
}

func newSecretLines(secrets []summary.Position, read func(name string) string) *secretLines {
	return &secretLines{secrets: secrets, read: read, files: map[string]*fileLines{}}
}

// moveOff returns f, on the nearest line above if its own may not be printed.
func (s *secretLines) moveOff(f finding.Finding) finding.Finding {
	file := s.open(f.Pos.File)
	silenced := func(line int) bool { return line <= len(file.lines) && silencing.MatchString(file.lines[line-1]) }
	if !file.hidden[f.Pos.Line] || silenced(f.Pos.Line) {
		return f
	}
	f.Message = fmt.Sprintf("on line %d, which is not shown as it holds a credential: %s", f.Pos.Line, f.Message)
	// A comment on a line of its own is meant for the code below it, and one after code is not.
	another := func(line int) bool {
		return silenced(line) && !strings.HasPrefix(strings.TrimSpace(file.lines[line-1]), "//")
	}
	for f.Pos.Col = 1; f.Pos.Line > 1 && (file.hidden[f.Pos.Line] || another(f.Pos.Line)); {
		f.Pos.Line--
	}
	return f
}

func (s *secretLines) open(name string) *fileLines {
	if s.files[name] == nil {
		text := s.read(name)
		file := &fileLines{lines: strings.Split(text, "\n"), hidden: map[int]bool{}}
		for _, m := range secret.Find(text) {
			first := 1 + strings.Count(text[:m.Start], "\n")
			for i := range 1 + strings.Count(text[m.Start:m.End], "\n") {
				file.hidden[first+i] = true
			}
		}
		for _, at := range s.secrets {
			file.hidden[at.Line] = file.hidden[at.Line] || at.File == name
		}
		s.files[name] = file
	}
	return s.files[name]
}

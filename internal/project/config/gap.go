package config

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/project/textfile"
)

// A Gap accepts that a part of a server is not checked.
type Gap struct {
	Name   string `yaml:"name"` // KIND:SUBJECT
	Reason string `yaml:"reason"`
}

// A GapKind is the first part of a gap's name.
type GapKind string

// The kinds of gap. The first three are limits of the evaluator.
const (
	StartupGap GapKind = "startup"
	RouteGap   GapKind = "route"
	HandlerGap GapKind = "handler"
	ServerGap  GapKind = "server"
	FileGap    GapKind = "file"
	ModuleGap  GapKind = "module"
)

// Kind returns the first part of the name.
func (g Gap) Kind() GapKind {
	kind, _, _ := strings.Cut(g.Name, ":")
	return GapKind(kind)
}

func checkGaps(gaps []Gap, doc *textfile.Document) error {
	kinds := []GapKind{StartupGap, RouteGap, HandlerGap, ServerGap, FileGap, ModuleGap}
	for i, gap := range gaps {
		switch {
		case gap.Name == "":
			return doc.Errorf("gaps", "gap %d needs a name; the error that reports a gap gives it", i+1)
		case !slices.Contains(kinds, gap.Kind()) || !strings.Contains(gap.Name, ":"):
			return doc.Errorf(gap.Name, "%q is not the name of a gap; that is KIND:SUBJECT, with a kind among %v", gap.Name, kinds)
		case strings.TrimSpace(gap.Reason) == "":
			return doc.Errorf(gap.Name, "the gap %q needs a reason", gap.Name)
		}
	}
	return nil
}

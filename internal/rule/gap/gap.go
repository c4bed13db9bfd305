// Package gap finds the parts of a server that were not checked.
//
// A gap is no finding: it fails the run whatever the preset, the baseline and the
// ignore comments say, unless the settings accept it by its name.
package gap

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Gap is a part of a server that was not checked.
type Gap struct { //nolint:errname // it is an error only until the settings accept it
	Kind config.GapKind
	// Subject is a tool, a route, or a path from the module root, so that it survives edits.
	Subject string
	Pos     summary.Position
	Site    model.Site // where a limit was reached
	// Message says what was not checked and why, and Help how to have it checked.
	Message, Help string
	Settings      *config.Settings // of the module that answers for it
}

// Name is how the settings refer to the gap.
func (g *Gap) Name() string {
	return string(g.Kind) + ":" + finding.Printable(secret.RedactPaths(g.Subject))
}

// Accepted returns the reason that the settings give for living with the gap.
func (g *Gap) Accepted() (reason string, ok bool) {
	for _, accepted := range g.Settings.Gaps {
		if accepted.Name == g.Name() {
			return accepted.Reason, true
		}
	}
	return "", false
}

func (g *Gap) Error() string {
	text := fmt.Sprintf("%s:%d: %s; %s", g.Settings.Relative(g.Pos.File), g.Pos.Line, g.Message, g.Help)
	return fmt.Sprintf("%s, or accept the gap %q under gaps in the settings", finding.Printable(secret.RedactPaths(text)), g.Name())
}

// IsAside reports whether a folder holds examples or what tests need.
func IsAside(dir string, settings *config.Settings) bool {
	for name := range strings.SplitSeq(settings.Relative(dir), "/") {
		if name == "cmd" {
			return false // a command may be named anything
		} else if names.AsideFolder[name] {
			return true
		}
	}
	return false
}

// start returns the first line of a package, which must have files.
func start(p *summary.Package) summary.Position {
	return summary.Position{File: p.Files[0].Name, Line: 1, Col: 1}
}

func folderOf(p *summary.Package) string { return filepath.Dir(p.Files[0].Name) }

package rule

import (
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Tally gathers faults that several tools may share, as those of a helper or
// wrapper, and reports each once. The zero Tally is ready to use.
type Tally struct {
	faults []*fault
	byKey  map[faultKey]*fault
}

type faultKey struct {
	check   *Check
	pos     summary.Position
	subject string
}

type fault struct {
	faultKey
	tools    []*model.Tool
	describe func(who string) finding.Finding
}

// Add notes that a tool has a fault, or the program itself if tool is nil.
//
// Of the faults with one check, position and subject only the first is described.
// It is told who has the fault, in the singular: `tool "a"`, `tool "a" (and 2 more)`,
// or "" for the program alone. The finding's Pos, Subject and Tool are filled in.
func (t *Tally) Add(check *Check, tool *model.Tool, pos summary.Position, subject string, describe func(who string) finding.Finding) {
	key := faultKey{check, pos, subject}
	f := t.byKey[key]
	if f == nil {
		if t.byKey == nil {
			t.byKey = map[faultKey]*fault{}
		}
		f = &fault{faultKey: key, describe: describe}
		t.byKey[key], t.faults = f, append(t.faults, f)
	}
	if tool != nil && !slices.ContainsFunc(f.tools, func(other *model.Tool) bool { return other.NameText.Value == tool.NameText.Value }) {
		f.tools = append(f.tools, tool)
	}
}

// Report reports the faults.
func (t *Tally) Report(pass *Pass) {
	for _, f := range t.faults {
		var who, name string
		switch n := len(f.tools); {
		case n == 1:
			who, name = f.tools[0].Label(), f.tools[0].Name
		case n > 1:
			who = fmt.Sprintf("%s (and %d more)", f.tools[0].Label(), n-1)
		}
		found := f.describe(who)
		found.Pos, found.Subject, found.Tool = f.pos, f.subject, name
		pass.Report(f.check, found)
	}
}

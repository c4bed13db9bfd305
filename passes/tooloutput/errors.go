package tooloutput

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

func (c *checker) checkProtocolErrors() {
	byFile, places := map[string][]goError{}, map[summary.Position]bool{}
	for _, tool := range c.Model.Tools {
		converted := len(tool.Servers) > 0 && !slices.ContainsFunc(tool.Servers, func(s *model.Server) bool { return !s.MayConvertErrors })
		if !tool.Registered() || tool.Call == nil || converted {
			continue
		}
		for _, exit := range tool.Call.Output.ProtocolErrors {
			places[exit.Pos] = true
			byFile[exit.Pos.File] = append(byFile[exit.Pos.File], goError{exit, tool})
		}
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		c.noteProtocolErrors(byFile[file], len(places) >= habit)
	}
}

// A goError is a return by which a tool's failure becomes a protocol error.
type goError struct {
	model.ProtocolError
	tool *model.Tool
}

// habit is the number of such returns in a program from which each file gets one finding for all of its own.
const habit = 5

// noteProtocolErrors notes the returns of one file.
func (c *checker) noteProtocolErrors(all []goError, habitual bool) {
	slices.SortStableFunc(all, func(a, b goError) int { return a.Pos.Compare(b.Pos) })
	var habits []goError
	for _, e := range all {
		// A return that several tools share is a cause of its own.
		if !habitual || slices.ContainsFunc(all, func(other goError) bool { return other.Pos == e.Pos && other.tool.Name != e.tool.Name }) {
			c.tally.Add(protocolError, e.tool, e.Pos, e.Func(), func(who string) finding.Finding { return e.describe(who, "") })
		} else if len(habits) == 0 || habits[len(habits)-1].Pos != e.Pos {
			habits = append(habits, e)
		}
	}
	if len(habits) > 0 {
		first := habits[0]
		c.tally.Add(protocolError, first.tool, first.Pos, first.Func(), func(who string) finding.Finding { return describeHabit(who, habits) })
	}
}

func (e goError) describe(who, others string) finding.Finding {
	return finding.Finding{
		Message: fmt.Sprintf("%s returns a Go error %s%s; the SDK sends that as a protocol error, which the model never sees", who, e.Cause, others),
		Help:    "return a result with IsError set and a nil error, here or in a middleware for all tools",
		Path:    rule.Path(e.Site, "return"),
		Fix:     resultFix(e.tool, e.ProtocolError),
	}
}

// describeHabit describes the first return, with a note for each of the others and a fix for all that have one.
func describeHabit(who string, returns []goError) finding.Finding {
	if len(returns) == 1 {
		return returns[0].describe(who, "")
	}
	f := returns[0].describe(who, fmt.Sprintf(" (the first of %d such returns in this file)", len(returns)))
	f.Help = "turn errors into results with IsError set in one middleware for all tools, or at each return"
	for _, e := range returns[1:] {
		f.Notes = append(f.Notes, finding.Note{Pos: e.Pos, Message: e.tool.Label() + " returns one " + e.Cause})
		if fix := resultFix(e.tool, e.ProtocolError); f.Fix == nil {
			f.Fix = fix
		} else if fix != nil {
			f.Fix.Edits = append(f.Fix.Edits, fix.Edits...)
		}
	}
	return f
}

func (c *checker) checkBareErrors() {
	for _, tool := range c.Model.Tools {
		if tool.Call == nil || tool.Call.Output.BareError == nil {
			continue
		}
		for _, server := range tool.Servers {
			c.tally.Add(bareErrors, tool, server.Pos, server.Name.Value, func(who string) finding.Finding {
				return finding.Finding{
					Message: fmt.Sprintf("on this server, %s reports errors as bare strings; a client cannot tell one kind of failure from another", who),
					Help:    "map errors in one place to a result with a code and a message as structured content",
					Notes:   []finding.Note{{Pos: *tool.Call.Output.BareError, Message: "one such error"}},
				}
			})
		}
	}
}

func (c *checker) checkErrorsAsData(tool *model.Tool) {
	if tool.Call == nil {
		return
	}
	for _, pos := range tool.Call.Output.ErrorsAsData {
		c.tally.Add(errorAsResult, tool, pos, "", func(who string) finding.Finding {
			return finding.Finding{
				Message: who + " returns an error as its output; the model gets a success, most often an empty one",
				Help:    "return it as the last result",
			}
		})
	}
}

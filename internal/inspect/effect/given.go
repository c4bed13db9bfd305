package effect

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// givenText returns the argument whose text v carries, or nil.
func givenText(v *flow.Value) *provenance.Argument {
	if argument, ok := provenance.GivenText(v); ok {
		return &argument
	}
	return nil
}

// noteSpliced records the caller's text that is part of a statement, or all of it.
// It leaves out the parts for which isConfined holds.
func (e *Effect) noteSpliced(text flow.Text, isConfined func(part int) bool) {
	for i, part := range text {
		if given := givenText(part); given != nil && len(text) == 1 {
			e.dictated = given
		} else if given != nil && !isConfined(i) {
			e.spliced = append(e.spliced, given)
		}
	}
}

// settleGiven decides what the caller's text in a statement or command can make of it.
func (r *reader) settleGiven(e *Effect) {
	if slices.ContainsFunc(e.spliced, func(given *provenance.Argument) bool { return !r.restricts(given, e) }) {
		e.Kind |= model.Unknown
		e.Doubt = "the caller's text is part of it"
	}
	if e.dictated != nil && (r.examines(e.dictated, e) || e.Medium == model.Database && r.mayBeBarred(e)) {
		e.dictated = nil
	}
}

// runsGiven reports whether e runs the caller's own statement or command, with no sign of a test or a barrier.
func (e *Effect) runsGiven() bool { return e.dictated != nil && e.Counts()&model.Unknown != 0 }

// examines reports whether the run looks into an argument before an effect, and not only at whether it is there.
func (r *reader) examines(given *provenance.Argument, e *Effect) bool {
	isGiven := standsFor(given)
	return r.restricts(given, e) || slices.ContainsFunc(r.run.Calls, func(c *flow.Call) bool {
		onlyCarries := c.Name == "TrimSpace" || strings.HasPrefix(c.Name, "Prepare") || r.Logs(c)
		return c.Time < e.Time && !onlyCarries && slices.ContainsFunc(c.Params(), isGiven)
	})
}

// readOnlyOption matches the ways to ask a database for a session that cannot write.
var readOnlyOption = regexp.MustCompile(`READ ONLY|(?i:query_only|(transaction|tx)_read_only|readonly=|mode=ro\b|access_mode)`)

// ofOneTransaction matches those that end with a transaction.
var ofOneTransaction = regexp.MustCompile(`^\s*(SET TRANSACTION|BEGIN|START TRANSACTION)\b`)

// mayBeBarred reports whether anything suggests that the database would refuse a change.
func (l *Library) mayBeBarred(e *Effect) bool {
	links := chain(e.Call.Receiver())
	onSQLite := slices.ContainsFunc(links, func(c *flow.Call) bool { return strings.HasPrefix(driverOpenedBy(c), "sqlite") })
	inGraphSession := e.statement == nil && e.Call.Recv != ""
	if l.model.Scope != model.ProgramScope || inGraphSession || slices.ContainsFunc(links, beginsReadOnly) && !onSQLite {
		return true
	}
	return slices.ContainsFunc(readOnlyOptions.Of(l.model, ""), func(text string) bool {
		isElsewhere := ofOneTransaction.MatchString(text) && !strings.Contains(e.Call.Recv, "Tx") && !isSpeltNear(text, e.Site)
		return !isElsewhere
	})
}

// readOnlyOptions are the texts that may make a connection or a transaction read-only.
var readOnlyOptions = surface.NewSurvey("read-only options", func(m *surface.Model, _ string) (texts []string) {
	for _, p := range m.Packages {
		for text := range textsWith(p, "") {
			if readOnlyOption.MatchString(text) {
				texts = append(texts, text)
			}
		}
	}
	return texts
})

// isSpeltNear reports whether a text is written in a function on the way to a site.
func isSpeltNear(text string, site flow.Site) bool {
	return site.Inside(func(f *flow.Frame) bool {
		return slices.ContainsFunc(f.Func.Consts, func(c summary.Const) bool { return c.Text == text })
	}) != nil
}

// standsFor returns a test for the values that carry the text of an argument.
func standsFor(given *provenance.Argument) func(*flow.Value) bool {
	return func(v *flow.Value) bool {
		other := givenText(v)
		return other != nil && other.Name == given.Name
	}
}

// restricts reports whether the run tests an argument against a list or a pattern before an effect.
func (r *reader) restricts(given *provenance.Argument, e *Effect) bool {
	isGiven := standsFor(given)
	for _, c := range r.run.Calls {
		tests := c.Pkg == "regexp" && strings.Contains(c.Name, "Match") || c.ID == "slices.Contains"
		refusesDash := c.ID == "strings.HasPrefix" && c.Arg(1).Text == "-"
		if c.Time < e.Time && (tests || refusesDash) && slices.ContainsFunc(c.Args, isGiven) {
			return true
		}
	}
	tests := make([]*flow.Value, len(r.run.Tests))
	for i, branch := range r.run.Tests {
		tests[i] = branch.Test
	}
	return provenance.Derives(e.Site, flow.NewTuple(tests...), func(v *flow.Value) bool { return picksFromList(v, isGiven) })
}

// picksFromList reports whether a test compares a value with a word, or looks it up in a table.
func picksFromList(test *flow.Value, is func(*flow.Value) bool) bool {
	isWord := func(v *flow.Value) bool { return v.Kind == flow.String && v.Text != "" }
	switch test.Kind {
	case flow.Operation:
		return test.Op == token.EQL && slices.ContainsFunc(test.Args, isWord) && slices.ContainsFunc(test.Args, is)
	case flow.HasKey, flow.Element:
		return is(test.Args[1])
	}
	return false
}

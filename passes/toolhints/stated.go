package toolhints

import (
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// omitted reports whether the source certainly leaves a hint out.
func omitted(hint model.Hint) bool { return hint.Known && !hint.Stated }

// checkStated applies the house policy that tools on an SDK spell out their hints.
func checkStated(pass *rule.Pass) {
	tools := slices.DeleteFunc(slices.Clone(pass.Model.Tools), func(t *model.Tool) bool { return t.SDK.Name == model.Adapter || !t.Final() })
	sharing := map[summary.Position][]*model.Tool{} // by where they are marked read-only
	firstDestructive := map[*summary.Package]*model.Tool{}
	for _, t := range slices.Backward(tools) {
		if t.Destructive.Is(true) && t.Destructive.Stated {
			firstDestructive[t.Model.PackageAt(t.Pos)] = t
		}
	}
	for _, t := range tools {
		hints := t.Hints()
		switch {
		case !slices.ContainsFunc(hints[:], func(hint *model.Hint) bool { return !omitted(*hint) }):
			checkNoHints(pass, t, t.Effects)
		case !omitted(t.Destructive):
		case t.ReadOnly.Is(true) && t.Destructive.Is(true) && t.ReadOnly.Pos.IsValid():
			if t.Effects.Kind()&model.Changes == 0 {
				sharing[t.ReadOnly.Pos] = append(sharing[t.ReadOnly.Pos], t)
			}
		case t.ReadOnly.Known && !t.ReadOnly.Value:
			checkSiblings(pass, t, firstDestructive, t.Effects)
		}
	}
	if pass.Enabled(defaultDestructive) {
		for _, group := range sharing {
			reportDefaultDestructive(pass, group)
		}
	}
}

func checkNoHints(pass *rule.Pass, t *model.Tool, all model.Effects) {
	if !pass.Enabled(noHints) || t.Call == nil || !t.Call.RunsOwnCode {
		return
	}
	var want values
	var does string
	certain := all.Irrefutable()
	witness := certain.Witness(model.Delete)
	switch kinds := all.Kind(); {
	case len(certain) < len(all) && kinds&model.Changes != 0:
		return // the program will tell
	case witness != nil:
		want, does = values{readOnly: false, destructive: true}, "can delete through "+witness.What
	case kinds&model.Write != 0:
		witness = certain.Witness(model.Write)
		want, does = values{readOnly: false}, "can write through "+witness.What
		// Only adding is certainly not destructive.
		if all.Shortest(func(e *model.Effect) bool { return e.Kind&(model.Write|model.Unknown) != 0 && !e.Adds }) == nil {
			want[destructive] = false
		}
	case kinds&model.Unknown != 0 || t.NamesChange || t.Name == "":
		return
	default:
		want, does, witness = values{readOnly: true, destructive: false}, "only reads", all.Witness(model.Read)
	}
	f := finding.Finding{
		Pos: t.Pos, Tool: t.Name, Fix: setHints(t, want),
		Message: fmt.Sprintf("%s states no hints, but %s; clients must assume the worst of it", t.Label(), does),
		Help:    "state " + want.String(),
	}
	if witness != nil {
		f.Path = rule.Path(witness.Site, witness.What)
	}
	pass.Report(noHints, f)
}

// checkSiblings reports a deleting tool that leaves out the hint which others in its package give.
// The default is right, but beside them the gap reads as "not destructive".
func checkSiblings(pass *rule.Pass, t *model.Tool, firstDestructive map[*summary.Package]*model.Tool, all model.Effects) {
	e := all.Irrefutable().Witness(model.Delete)
	if e == nil || !pass.Enabled(unstatedDestructive) {
		return
	}
	sibling := firstDestructive[t.Model.PackageAt(t.Pos)]
	if sibling == nil {
		return
	}
	pass.Report(unstatedDestructive, finding.Finding{
		Pos: t.Pos, Tool: t.Name, Path: rule.Path(e.Site, e.What), Fix: setHints(t, values{destructive: true}),
		Message: fmt.Sprintf("%s can delete through %s but, unlike %s, does not state that it is destructive", t.Label(), e.What, sibling.Label()),
		Help:    "state the destructive hint on every tool that deletes",
	})
}

// reportDefaultDestructive reports the tools that one place marks read-only.
func reportDefaultDestructive(pass *rule.Pass, group []*model.Tool) {
	t := group[0]
	f := finding.Finding{
		Pos:     t.ReadOnly.Pos,
		Message: t.Label() + " is read-only but still sends mcp-go's default destructive hint; some clients warn of it all the same",
		Help:    "set the destructive hint to false beside the read-only one",
	}
	if len(group) > 1 {
		f.Message = fmt.Sprintf("%d read-only tools, such as %q, still send mcp-go's default destructive hint; some clients warn of them all the same", len(group), t.Pattern())
	}
	if builderHolds(t, t.ReadOnly.Pos) {
		f.Pos, f.Tool, f.Fix = t.Pos, t.Name, setHints(t, values{destructive: false})
	}
	pass.Report(defaultDestructive, f)
}

func checkSpecStated(pass *rule.Pass, c *model.Contract) {
	if c.ReadOnly.Is(false) && omitted(c.Destructive) {
		pass.Report(unstatedDestructive, finding.Finding{
			Pos: c.Pos, Tool: c.Name,
			Message: c.Label() + " is not read-only and does not state Destructive; left out, it tells clients that nothing can be lost",
			Help:    "write Destructive: true, or Destructive: false if it only adds and updates",
		})
	}
}

func checkOptionsStated(pass *rule.Pass, t *model.Tool) {
	if t.SDK.Name == model.Adapter && omitted(t.OpenWorld) {
		pass.Report(unstatedOpenWorld, finding.Finding{
			Pos: t.Pos, Tool: t.Name,
			Message: t.Label() + " does not state OpenWorld in its Options; left out, it tells clients that the tool stays inside the app",
			Help:    "write OpenWorld: true, or OpenWorld: false if it reaches nothing outside",
		})
	}
}

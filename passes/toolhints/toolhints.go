// Package toolhints checks what tools and contracts claim against what they do.
package toolhints

import (
	_ "embed"
	"fmt"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

//go:embed doc.md
var doc string

var (
	readOnlyWrites = &rule.Check{
		Name: "read-only-writes", Severity: finding.Error, CWE: 451,
		Summary: "a read-only tool or contract can write or delete",
	}
	previewWrites = &rule.Check{
		Name: "preview-writes", Severity: finding.Error, CWE: 841,
		Summary: "the preview of a contract, which runs before its approval, can write or delete",
	}
	nonDestructiveDeletes = &rule.Check{
		Name: "non-destructive-deletes", Severity: finding.Error, CWE: 451,
		Summary: "a tool or contract that says it is not destructive can delete",
	}
	closedWorldFetches = &rule.Check{
		Name: "closed-world-fetches", Severity: finding.Error, CWE: 451,
		Summary: "a closed-world tool fetches an address that the caller gives",
	}
	idempotentAdds = &rule.Check{
		Name: "idempotent-adds", Severity: finding.Warning,
		Summary: "an idempotent tool adds a row on each call",
	}
	contradiction = &rule.Check{
		Name: "read-only-and-destructive", Severity: finding.Warning,
		Summary: "a tool or contract is written out as both read-only and destructive",
	}
	idempotentUnproven = &rule.Check{
		Name: "idempotent-unproven", Severity: finding.Warning, House: true, Scope: model.ProgramScope,
		Summary: "an idempotent tool inserts with no provision for a repeat, into a table whose keys are out of sight",
	}
	noHints = &rule.Check{
		Name: "no-hints", Severity: finding.Warning, House: true,
		Summary: "a tool whose effect is clear states no hint at all",
	}
	defaultDestructive = &rule.Check{
		Name: "default-destructive", Severity: finding.Warning, House: true,
		Summary: "a read-only tool still sends mcp-go's default destructive hint",
	}
	unstatedDestructive = &rule.Check{
		Name: "unstated-destructive", Severity: finding.Warning, House: true,
		Summary: "a writing Spec does not state Destructive, or a deleting tool does not though its siblings do",
	}
	unstatedOpenWorld = &rule.Check{
		Name: "unstated-open-world", Severity: finding.Warning, House: true,
		Summary: "a tool's Options do not state OpenWorld",
	}
)

// Rule declares the rule.
var Rule = &rule.Rule{
	Name:    "toolhints",
	Summary: "a tool's four hints are true",
	Doc:     doc,
	Checks: []*rule.Check{
		readOnlyWrites, previewWrites, nonDestructiveDeletes, closedWorldFetches, idempotentAdds, contradiction,
		idempotentUnproven, noHints, defaultDestructive, unstatedDestructive, unstatedOpenWorld,
	},
	Run: run,
}

// Analyzer runs the rule under go/analysis.
var Analyzer = analyzer.New(Rule)

// A claim is what one tool or contract says about changing things.
type claim struct {
	name, label           string
	pos                   summary.Position
	readOnly, destructive model.Hint
}

func toolClaim(t *model.Tool) claim {
	return claim{t.Name, t.Label(), t.Pos, t.ReadOnly, t.Destructive}
}

func contractClaim(c *model.Contract) claim {
	return claim{c.Name, c.Label(), c.Pos, c.ReadOnly, c.Destructive}
}

func run(pass *rule.Pass) {
	m := pass.Model
	byContract := map[*model.Contract]model.Effects{}
	for _, t := range m.Callable() {
		certain := t.Effects.Irrefutable()
		if t.Contract != nil {
			byContract[t.Contract] = append(byContract[t.Contract], certain...)
		} else if t.SDK.Name != model.Adapter && t.Final() {
			checkChanges(pass, toolClaim(t), certain)
		}
		if t.Final() && t.Kind == model.KindTool {
			checkReach(pass, t, certain)
		}
	}
	// A contract that only a web page runs makes its claims all the same.
	for _, capability := range m.Capabilities {
		if c := capability.Contract; capability.Preview.IsValid() {
			checkPreview(pass, capability)
		} else if c != nil {
			byContract[c] = append(byContract[c], capability.Effects.Irrefutable()...)
		}
	}
	for _, c := range m.Contracts {
		if _, implemented := byContract[c]; !implemented {
			byContract[c] = nil
		}
	}
	for c, all := range byContract {
		if deletes := checkChanges(pass, contractClaim(c), all); !deletes {
			checkSpecStated(pass, c)
		}
	}
	checkStated(pass)
}

func checkPreview(pass *rule.Pass, preview *model.Capability) {
	if e := preview.Effects.Irrefutable().Witness(model.Changes); e != nil {
		pass.Report(previewWrites, finding.Finding{
			Pos: preview.Preview, Tool: preview.Contract.Name, Path: rule.Path(e.Site, e.What),
			Message: fmt.Sprintf("the preview of %s can change data through %s; it runs before anyone has approved", preview.Contract.Label(), e.What),
			Help:    "only read in the preview, and leave the change to the handler",
		})
	}
}

// checkChanges checks the claims to be read-only and not destructive. It reports whether the latter is false.
func checkChanges(pass *rule.Pass, c claim, all model.Effects) (deletes bool) {
	if c.readOnly.Is(true) && c.destructive.Is(true) && c.readOnly.Stated && c.destructive.Stated {
		pass.Report(contradiction, finding.Finding{
			Pos: c.pos, Tool: c.name,
			Message: c.label + " is marked both read-only and destructive; clients ignore the second, and may run it without asking",
			Help:    "keep the one that is true",
			Notes:   append(claimed(c.pos, c.readOnly, "read-only"), claimed(c.pos, c.destructive, "destructive")...),
		})
	}
	if c.readOnly.Is(true) {
		if e := all.Witness(model.Changes); e != nil {
			verb := map[bool]string{false: "write", true: "delete"}[e.Kind&model.Delete != 0]
			pass.Report(readOnlyWrites, finding.Finding{
				Pos: c.pos, Tool: c.name, Path: rule.Path(e.Site, e.What), Notes: claimed(c.pos, c.readOnly, "read-only"),
				Message: fmt.Sprintf("%s is marked read-only but can %s through %s; clients may run it without asking", c.label, verb, e.What),
				Help:    "drop the read-only hint, or move the change into a tool of its own",
			})
		} else if e := all.Shortest(func(e *model.Effect) bool { return e.RunsGiven }); e != nil {
			runs := "whatever its caller gives"
			if e.Passes != "" {
				runs = fmt.Sprintf("what its caller gives, such as %q,", e.Passes)
			}
			pass.Report(readOnlyWrites, finding.Finding{
				Pos: c.pos, Tool: c.name, Path: rule.Path(e.Site, e.What), Notes: claimed(c.pos, c.readOnly, "read-only"),
				Message: fmt.Sprintf("%s is marked read-only but runs %s through %s; clients may run it without asking", c.label, runs, e.What),
				Help:    "drop the read-only hint, or run it where no change is possible, as on a connection that is opened read-only",
			})
		}
		return false
	}
	e := all.Witness(model.Delete)
	if e == nil || !c.readOnly.Known || !c.destructive.Is(false) {
		return false
	}
	pass.Report(nonDestructiveDeletes, finding.Finding{
		Pos: c.pos, Tool: c.name, Path: rule.Path(e.Site, e.What), Notes: claimed(c.pos, c.destructive, "not destructive"),
		Message: fmt.Sprintf("%s says that it is not destructive but can delete through %s; clients may skip their warning", c.label, e.What),
		Help:    "mark it destructive",
	})
	return true
}

// checkReach checks the claims to be closed-world and idempotent.
func checkReach(pass *rule.Pass, t *model.Tool, all model.Effects) {
	var fetch *model.Effect
	if t.OpenWorld.Is(false) {
		fetch = all.Shortest(func(e *model.Effect) bool { return e.FetchesGiven })
	}
	if fetch != nil {
		pass.Report(closedWorldFetches, finding.Finding{
			Pos: t.Pos, Tool: t.Name, Path: rule.Path(fetch.Site, fetch.What), Notes: claimed(t.Pos, t.OpenWorld, "closed-world"),
			Message: fmt.Sprintf("%s is marked closed-world but passes an address from its caller to %s; clients may trust what it fetches", t.Label(), fetch.What),
			Help:    "mark it open-world, or allow only hosts of your own",
		})
	} else {
		checkOptionsStated(pass, t)
	}
	// For a read-only tool the hint means nothing, and the write is reported already.
	if !t.Idempotent.Is(true) || t.ReadOnly.Is(true) || t.Call == nil || t.Call.Repeat == nil {
		return
	}
	e := t.Call.Repeat
	check, problem := idempotentAdds, "adds a row on each call through "+e.What+"; a client that retries makes duplicates"
	if !e.Certain {
		check, problem = idempotentUnproven, "makes no provision for a repeat of "+e.What+"; a retry adds a second row, or fails if a unique index refuses that"
	}
	pass.Report(check, finding.Finding{
		Pos: t.Pos, Tool: t.Name, Path: rule.Path(e.Site, e.What), Notes: claimed(t.Pos, t.Idempotent, "idempotent"),
		Message: t.Label() + " is marked idempotent but " + problem,
		Help:    "drop the idempotent hint, or make a repeat find the first row, as ON CONFLICT DO NOTHING does",
	})
}

// claimed points at a hint, unless the finding's own line has it.
func claimed(at summary.Position, hint model.Hint, what string) []finding.Note {
	if !hint.Pos.IsValid() || hint.Pos.File == at.File && hint.Pos.Line == at.Line {
		return nil
	}
	return []finding.Note{{Pos: hint.Pos, Message: "marked " + what + " here"}}
}

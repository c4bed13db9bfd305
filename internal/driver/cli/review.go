package cli

import (
	"slices"

	"github.com/mcplint/mcplint/internal/load"
)

// reviewWithMutants fills in all of the checklist. Tests may pass one day and fail the next, so it is never replayed.
func (c *check) reviewWithMutants(app *app, w *workspace) (exitCode, error) {
	w.mutates = true
	rep, err := app.analyse(w, app.rules)
	if err != nil {
		return exitUnchecked, err
	}
	if rep.Mutants, err = app.runMutants(w, rep, 0); err != nil {
		return exitUnchecked, err
	}
	rep.Narrowed = slices.ContainsFunc(w.packages(), func(p *load.Package) bool { return p.Module.Main && !p.Matched })
	code, err := c.print(app, rep)
	for _, line := range rep.Mutants.Summary() {
		app.note("%s", line)
	}
	return max(code, mutantsCode(rep.Mutants)), err
}

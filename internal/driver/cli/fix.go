package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/mcplint/mcplint/internal/report"
	"github.com/mcplint/mcplint/internal/report/fix"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// fixRounds bounds how often -fix goes back for fixes that overlapped others.
const fixRounds = 5

func (app *app) printFixes(rep *report.Report) error {
	plan, err := fix.Plan(rep.Findings)
	if err != nil {
		return err
	}
	diff, err := plan.Diff(rep.Path, rep.Whole.Secrets)
	if err != nil {
		return err
	}
	_, err = io.WriteString(app.stdout, diff)
	return err
}

// applyFixes edits the files, and returns the report on the result.
func (app *app) applyFixes(w *workspace, rep *report.Report, patterns []string) (*report.Report, error) {
	for range fixRounds {
		plan, err := fix.Plan(rep.Findings)
		if err != nil || len(plan.Files) == 0 {
			return rep, err
		}
		// The edits are byte offsets into the sources as they were analysed.
		if now, err := app.open(w.flags, patterns); err != nil {
			return nil, err
		} else if now.key() != w.key() {
			return nil, errors.New("the code changed while it was being checked, so nothing was fixed; run -fix again")
		}
		if err := plan.Apply(); err != nil {
			return nil, err
		}

		before := rep
		if w, err = app.open(w.flags, patterns); err == nil {
			rep, err = app.analyse(w, app.rules)
		}
		if err == nil && len(rep.Errors) > len(before.Errors) {
			err = errors.Join(rep.Errors...)
		}
		if err != nil {
			if undoErr := plan.Undo(); undoErr != nil {
				return nil, errors.Join(err, undoErr)
			}
			return nil, fmt.Errorf("the fixes were taken back, because the result could not be checked: %w", err)
		}
		app.note("fixed %s in %s", finding.Count(plan.Fixed, "finding"), finding.Count(len(plan.Files), "file"))
		if plan.Deferred == 0 {
			break
		}
	}
	return rep, nil
}

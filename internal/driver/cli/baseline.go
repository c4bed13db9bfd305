package cli

import (
	"errors"
	"flag"
	"path/filepath"
	"slices"

	"github.com/mcplint/mcplint/internal/project/baseline"
	"github.com/mcplint/mcplint/internal/project/textfile"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

var baselineCommand = &command{
	name:    "baseline",
	summary: "record today's findings, so that only new ones fail",
	doc: `Baseline records the findings of the whole module in ` + baseline.FileName + `, at
its root. Every driver then reports only the others. Run it again to drop the
findings that have been fixed; that also accepts any new ones.

Example:
  mcplint baseline && git add ` + baseline.FileName,
	flags: func(flags *flag.FlagSet) action {
		var f loadFlags
		f.declareTags(flags)
		f.declarePreset(flags)
		return func(app *app, _ []string) (exitCode, error) { return exitClean, app.recordBaseline(f) }
	},
}

func (app *app) recordBaseline(flags loadFlags) error {
	w, err := app.open(flags, nil)
	if err != nil {
		return err
	}
	rep, err := app.analyse(w, app.rules)
	if err != nil {
		return err
	}
	if app.finish(rep, exitClean) != exitClean {
		return errors.New("the baseline was not written, because it would miss the findings in what could not be checked")
	}
	for _, module := range w.matched() {
		accepted, count, binding := baseline.Baseline{}, 0, 0
		for _, f := range slices.Concat(rep.Whole.Findings, rep.Whole.Baselined) {
			if w.moduleOf(f.Pos.File) != module {
				continue
			}
			if r, _ := app.rules.Lookup(f.Rule); r.Binding {
				binding++
				continue
			}
			accepted[baseline.KeyOf(f, module.Settings)]++
			count++
		}
		data, err := accepted.Encode()
		if err != nil {
			return err
		}
		path := filepath.Join(module.Settings.Root, baseline.FileName)
		if err := textfile.Write(textfile.File{Path: path, Data: data}); err != nil {
			return err
		}
		app.note("recorded %s in %s", finding.Count(count, "finding"), rep.Path(path))
		if binding > 0 {
			app.note("left out %s that no baseline can silence", finding.Count(binding, "finding"))
		}
	}
	return nil
}

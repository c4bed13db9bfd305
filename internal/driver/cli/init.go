package cli

import (
	"bytes"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"text/template"

	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/textfile"
	"github.com/mcplint/mcplint/internal/report"
)

var initCommand = &command{
	name:    "init",
	summary: "write commented settings with the preset that fits",
	doc: `Init writes ` + config.FileName + ` at the module root. It chooses the audit preset for a
module that has tools, no contract and no lock, and house for any other. It overwrites nothing.

Example:
  mcplint init && mcplint`,
	flags: func(flags *flag.FlagSet) action {
		var f loadFlags
		f.declareTags(flags)
		return func(app *app, _ []string) (exitCode, error) { return exitClean, app.writeSettings(f) }
	},
}

//go:embed settings.yaml.tmpl
var settingsTemplate string

func (app *app) writeSettings(flags loadFlags) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	root, err := project.Root(dir)
	if err != nil {
		return err
	}
	for _, name := range []string{config.FileName, config.OtherFileName} {
		if _, err := os.Lstat(filepath.Join(root, name)); err == nil {
			return fmt.Errorf("%s already exists, and init overwrites nothing", filepath.Join(root, name))
		}
	}
	w, err := app.open(flags, []string{filepath.Join(root, "...")})
	if err != nil {
		return err
	}
	rep, err := app.analyse(w, nil)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(rep.Modules, func(m *report.Module) bool { return m.Settings.Root == root })
	rep.Errors = slices.DeleteFunc(rep.Errors, isGap) // it takes settings to accept one
	if app.finish(rep, exitClean) != exitClean || at < 0 {
		return errors.New("the settings were not written, because the preset depends on code that could not be checked")
	}

	fit := struct {
		Preset config.Preset
		Reason string
	}{config.House, "the module has no tools yet"}
	if module := rep.Modules[at]; module.Catalog.HasTools || module.Settings.Preset == config.House {
		fit.Preset, fit.Reason = module.FittingPreset()
	}
	var text bytes.Buffer
	if err := template.Must(template.New("").Parse(settingsTemplate)).Execute(&text, fit); err != nil {
		return err
	}
	path := filepath.Join(root, config.FileName)
	if err := textfile.Write(textfile.File{Path: path, Data: text.Bytes()}); err != nil {
		return err
	}
	app.note("wrote %s with the %s preset, because %s", rep.Path(path), fit.Preset, fit.Reason)
	return nil
}

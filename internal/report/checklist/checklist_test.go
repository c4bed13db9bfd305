package checklist_test

import (
	"errors"
	"testing"

	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/inspect"
	"github.com/mcplint/mcplint/internal/live/mutate"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/report/checklist"
	"github.com/mcplint/mcplint/internal/rule/suite"
)

func TestItemsNameRules(t *testing.T) {
	for _, item := range checklist.Items {
		for _, name := range item.Rules {
			if r, _ := suite.Rules.Lookup(name); r == nil {
				t.Errorf("%q names %s, which is no rule", item.Title, name)
			}
		}
	}
}

func TestStatus(t *testing.T) {
	crash := func(doing string) func(*checklist.Input) {
		return func(in *checklist.Input) { in.Errors = []error{&engine.PanicError{Doing: doing}} }
	}
	mutant := func(status mutate.Status) func(*checklist.Input) {
		return func(in *checklist.Input) {
			in.Mutants.Mutants = append(in.Mutants.Mutants, &mutate.Mutant{Status: status})
		}
	}
	for name, test := range map[string]struct {
		item int
		want checklist.Status
		edit func(*checklist.Input)
	}{
		"clean":                 {6, checklist.Passed, func(*checklist.Input) {}},
		"its rule crashed":      {6, checklist.NotChecked, crash("rule tooloutput on p")},
		"another rule crashed":  {6, checklist.Passed, crash("rule toolargs on p")},
		"unresolved crashed":    {6, checklist.NotChecked, crash("rule unresolved on p")},
		"the model crashed":     {6, checklist.NotChecked, crash("the model of p")},
		"a package was skipped": {6, checklist.NotChecked, func(in *checklist.Input) { in.Errors = []error{errors.New("p")} }},
		"one check is off":      {6, checklist.NotChecked, func(in *checklist.Input) { in.Settings.Disable = []string{"tooloutput/orders-model"} }},
		"unknown description":   {6, checklist.NotChecked, func(in *checklist.Input) { in.Model.Tools[0].Description.Known = false }},
		"no tools":              {6, checklist.NotChecked, func(in *checklist.Input) { in.Model.Tools = nil }},
		"stdio only":            {8, checklist.Passed, func(*checklist.Input) {}},
		"no transport":          {8, checklist.NotChecked, func(in *checklist.Input) { in.Model.Transports = nil }},
		"no route":              {8, checklist.NotChecked, func(in *checklist.Input) { in.Model.Transports[0].Kind = model.Streamable }},
		"caught":                {5, checklist.Passed, mutant(mutate.Caught)},
		"survived":              {5, checklist.Failed, mutant(mutate.Survived)},
		"timed out":             {5, checklist.NotChecked, mutant(mutate.TimedOut)},
		"no mutants":            {5, checklist.NotChecked, func(in *checklist.Input) { in.Mutants.Mutants = nil }},
		"some mutants":          {5, checklist.NotChecked, func(in *checklist.Input) { in.Narrowed = true }},
	} {
		settings := &config.Settings{Preset: config.House}
		module := inspect.Empty(model.Input{Settings: settings})
		module.Tools = []*model.Tool{{Definition: model.Definition{Name: "a", Description: model.Text{Known: true}}, Model: module, SDK: new(model.SDK)}}
		module.Transports = []*model.Transport{{Kind: model.Stdio}}
		in := checklist.Input{
			Module: &project.Module{Settings: settings}, Model: module, Rules: suite.Rules, Whole: new(engine.Result),
			Holds: func(string) bool { return true }, Mutants: &mutate.Report{Mutants: []*mutate.Mutant{{Status: mutate.Caught}}},
		}
		test.edit(&in)
		for _, v := range checklist.Fill(in).Verdicts {
			if v.Number == test.item && v.Status() != test.want {
				t.Errorf("%s: got %s %q, want %s", name, v.Status(), v.Doubts, test.want)
			}
		}
	}
}

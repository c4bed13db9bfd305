package engine

import (
	"slices"
	"sync"

	"github.com/mcplint/mcplint/internal/inspect"
	"github.com/mcplint/mcplint/internal/inspect/exercise"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/rule"
)

// startTests returns the tests of each module, and starts to read those that a check will ask about.
func (e *Engine) startTests(rules rule.Set, programs []*view, opts Options) (map[*project.Module]*exercise.Tests, *sync.WaitGroup) {
	tests, reading := map[*project.Module]*exercise.Tests{}, new(sync.WaitGroup)
	if opts.Tests == nil || opts.Partial {
		return tests, reading
	}
	for _, module := range e.modules() {
		targets := func() []exercise.Target { return targetsOf(module, programs) }
		tests[module] = exercise.New(inspect.Empty(e.inputOf(module)), opts.Tests, targets)
	}
	reading.Go(func() {
		for _, module := range e.modules() {
			if readsTests(rules, module) {
				_ = Guard("", tests[module].Read) // a panic comes again when a rule asks, and is reported then
			}
		}
	})
	return tests, reading
}

func readsTests(rules rule.Set, module *project.Module) bool {
	return slices.ContainsFunc(rules, func(r *rule.Rule) bool {
		return slices.ContainsFunc(r.Checks, func(c *rule.Check) bool { return c.ReadsTests && module.Settings.Enables(r.Name, c.Name, c.House) })
	})
}

func targetsOf(module *project.Module, programs []*view) []exercise.Target {
	var targets []exercise.Target
	for _, program := range programs {
		if program.module != module {
			continue
		}
		if record, err := program.record(); err == nil {
			for _, t := range record.Tools {
				targets = append(targets, exercise.TargetOf(t))
			}
		}
	}
	return targets
}

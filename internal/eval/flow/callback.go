package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A task is a goroutine, or a function that a library calls back: code whose timing is not known.
type task struct {
	outer *task
	site  Site
	how   How
	fn    *Value
	body  func()
	since int64 // the start of its latest run
	// What its first run has shown.
	reads              *watch
	end                int64
	steps              int
	registers, selects bool
	running            bool
	overlaps           bool // it may still run once the code that started it has gone on
}

func (t *task) sameCode(other *task) bool {
	if t == other {
		return true
	}
	alike := func(a, b *Value) bool { return same(a, b) || a.Kind <= Float && b.Kind <= Float }
	return t.site.Instr == other.site.Instr && t.fn.Sym == other.fn.Sym && slices.EqualFunc(t.fn.Args, other.fn.Args, alike)
}

// goroutine returns the innermost task that runs beside the code that started it, or nil.
func (m *Machine) goroutine() *task {
	t := m.task
	for t != nil && !t.overlaps {
		t = t.outer
	}
	return t
}

// spawn runs body, which calls fn, as a task.
func (m *Machine) spawn(how How, overlaps bool, fn *Value, body func()) {
	t, steps, kept := &task{outer: m.task, site: m.site, how: how, overlaps: overlaps, fn: fn, body: body}, m.run.Steps, m.kept
	m.inBackground(fn, func() { t.reads = m.runTask(t) })
	t.end, t.steps, t.registers = m.clock, m.run.Steps-steps, m.kept != kept
	if len(t.reads.reads) > 0 && m.waking == nil && overlaps {
		m.run.tasks = append(m.run.tasks, t)
	}
}

// runTask runs a task at the current point, where it may not run at all.
func (m *Machine) runTask(t *task) *watch {
	site, outer, epoch := m.site, m.task, m.epoch
	w := m.beginWatch()
	m.task, t.since, t.running, w.once = t, w.since, true, true
	m.site.Cond, _ = site.Cond.Maybe()
	m.how = t.how
	t.body()
	m.site, m.task, m.epoch, t.running, m.how, m.via = site, outer, epoch, false, Directly, nil
	m.endWatch(w)
	return w
}

// rerunTasks runs again the tasks that may start late enough to find something new in a variable.
func (m *Machine) rerunTasks() {
	site, tasks := m.site, m.run.tasks
	for _, t := range tasks {
		if m.site = t.site; !t.registers && m.outdated(t.reads, t.end, 0) {
			m.withUncertainStores(t.since, func() { m.inBackground(t.fn, func() { m.runTask(t) }) })
		}
		t.reads = nil
	}
	m.site, m.run.tasks = site, nil
}

// CallBack calls fn as a library might: perhaps, later, many times, and with unknown
// arguments. If from is not nil, they derive from the arguments of that call.
func (m *Machine) CallBack(fn *Value, from *Call) *Value {
	var labels Label
	if from != nil {
		labels = labelsOf(from.Args...)
	}
	return m.callBack(fn, from, func() *Value { return m.callWith(fn, labels) })
}

// CallBackWith is like [Machine.CallBack], but has the arguments.
func (m *Machine) CallBackWith(fn *Value, from *Call, args ...*Value) {
	m.callBack(fn, from, func() *Value { return m.Call(fn, args...) })
}

func (m *Machine) callBack(fn *Value, from *Call, call func() *Value) (result *Value) {
	starts := from != nil && startsGoroutine[from.Name]
	m.spawn(CalledBack, starts, fn, func() {
		kept := m.kept
		m.repeatedly(func(int) bool {
			m.how, m.via = CalledBack, from
			result = call()
			return false
		}, func() bool { return m.kept == kept && !starts })
	})
	return result
}

// startsGoroutine holds the names of the library functions that start a goroutine for the function that they are handed.
var startsGoroutine = map[string]bool{"Go": true, "TryGo": true, "AfterFunc": true}

// callWith calls fn with labelled unknown values.
func (m *Machine) callWith(fn *Value, labels Label) *Value {
	return m.Call(fn, m.completeArgs(fn.ParamTypes(), nil, labels)...)
}

func (m *Machine) completeArgs(params []*summary.Type, args []*Value, labels Label) []*Value {
	for _, t := range params[min(len(args), len(params)):] {
		args = append(args, m.Unknown(t, "", labelsFor(t, labels)))
	}
	return args
}

// later runs body as code whose timing is not known, so it cannot rely on variables that change.
func (m *Machine) later(how How, body func()) {
	outer := m.epoch
	m.clock++
	m.epoch, m.how = m.clock, how
	body()
	m.epoch, m.how, m.via = outer, Directly, nil
}

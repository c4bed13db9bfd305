package flow

const (
	reserveDepth = 12      // of the calls of start-up code that leave steps to their callers
	reserveSteps = 400_000 // that each leaves
)

// executeWithReserve is like execute, but cuts an outer call of start-up code short
// before it uses up all the steps, so that what follows it, such as serving, is still seen.
func (m *Machine) executeWithReserve(f *Frame, sym *Symbol, free []*Value) *Cond {
	run, limit := m.run, m.run.maxSteps
	if !run.lasting || f.depth > reserveDepth || limit-run.Steps <= asideSteps {
		return m.execute(f, sym, free)
	}
	if left := limit - run.Steps; left > 2*reserveSteps {
		run.maxSteps = limit - reserveSteps
	} else {
		run.maxSteps = run.Steps + left/4
	}
	returns := m.execute(f, sym, free)
	if run.Steps > run.maxSteps {
		m.gap(tooManySteps, true)
		returns = nil // the ways out that were seen are not all
		f.Result = m.unknownResults(f.Func.Signature(), f.Args)
	}
	run.maxSteps = limit
	return returns
}

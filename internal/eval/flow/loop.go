package flow

import (
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A running is a loop that is being evaluated.
type running struct {
	outer  *running
	header int32
	exits  []edge // with the values of [summary.Block.Outlasting] for phis
}

// endsRotatedLoop reports whether block b decides whether to repeat a loop that
// has no test at its top. Such a loop is left sooner or later.
func endsRotatedLoop(fn *summary.Func, b int32) bool {
	succs := fn.Blocks[b].Succs
	header := succs[0].To
	return header <= b && succs[1].To >= fn.Blocks[header].LoopEnd && (header == b || !exitsAtTop(fn, header))
}

func exitsAtTop(fn *summary.Func, h int32) bool {
	header := &fn.Blocks[h]
	return len(header.Succs) == 2 && header.Succs[0].To == h+1 && (header.Succs[1].To >= header.LoopEnd || header.Succs[1].To < h)
}

// loop unrolls a loop for as long as its test counts known elements, and lets one iteration stand for the rest.
func (m *Machine) loop(f *Frame, h int32) {
	unrolling, run := f.loop, &running{outer: f.running, header: h}
	f.running = run
	m.unroll(f, h)
	f.loop, f.running = unrolling, run.outer
	alts := make([]Alt, 0, len(run.exits))
	for i, ref := range f.Func.Blocks[h].Outlasting {
		alts = alts[:0]
		for _, exit := range run.exits {
			if exit.phis[i] != nil {
				alts = append(alts, Alt{exit.phis[i], exit.cond})
			}
		}
		if len(alts) > 0 {
			f.regs[ref] = Choose(alts...)
		}
	}
}

// noteExit keeps what the code after a loop reads of it, before a later iteration overwrites that.
func (m *Machine) noteExit(f *Frame, to int32, cond *Cond) {
	for run := f.running; run != nil; run = run.outer {
		header := &f.Func.Blocks[run.header]
		if to < header.LoopEnd || len(header.Outlasting) == 0 {
			continue
		}
		exit := edge{cond, make([]*Value, len(header.Outlasting))}
		for i, ref := range header.Outlasting {
			if f.regs[ref] != nil {
				exit.phis[i] = m.operand(f, ref)
			}
		}
		run.exits = append(run.exits, exit)
	}
}

// isLoopIndex reports whether an operand is computed in the header of the innermost loop, as its index is.
func (f *Frame) isLoopIndex(ref summary.Ref) bool {
	if f.running == nil {
		return false
	}
	header := &f.Func.Blocks[f.running.header]
	return int(ref) >= f.first+int(header.Start) && int(ref) < f.first+int(header.End)
}

// phisOf returns the registers of a block's phis, given the index of its first other instruction.
func (f *Frame) phisOf(b, start int32) []*Value {
	return f.regs[f.first+int(f.Func.Blocks[b].Start) : f.first+int(start)]
}

// loopAny evaluates an iteration that stands for any number, and more while they carry something new into the next.
// If entered, the test at the top is known to let the first one run.
func (m *Machine) loopAny(f *Frame, h, start int32, entered bool) {
	header, phis := &f.Func.Blocks[h], f.phisOf(h, start)
	before, seen := slices.Clone(phis), slices.Clone(phis)
	instrs := f.Func.Code[header.Start:start]
	var ends []edge // the ways back to the header, and the one past the loop
	f.loop = nil
	m.repeatedly(func(pass int) (again bool) {
		for i, v := range seen {
			if t := f.typeOf(instrs[i].Type); t.Kind == summary.Int {
				seen[i] = m.derive(t, v)
			} else if seen[i] = soften(v); pass > 0 && instrs[i].Aux != summary.OnlyGrows {
				seen[i] = resetConds(seen[i], m.site.Cond)
			}
		}
		copy(phis, seen)
		if skipped := m.iterate(f, h, start, entered); skipped != nil {
			ends = append(ends, edge{skipped, before})
		}
		back := slices.Clone(f.pending[h])
		ends, f.pending[h] = append(ends, back...), f.pending[h][:0]
		for i, in := range instrs {
			if t := f.typeOf(in.Type); in.Aux != summary.OnlyGrows && t.Kind != summary.Int {
				widened := m.widen(seen[i], back, i, t, pass)
				again, seen[i] = again || widened != seen[i], widened
			}
		}
		return again
	}, func() bool { return true })
	if exitsAtTop(f.Func, h) && f.leavesAtTop && len(ends) > 0 {
		f.pending[h] = append(f.pending[h], ends...)
		m.enter(f, h)
		m.follow(f, header.Succs[1], m.site.Cond)
	}
}

// iterate runs a loop's header and body once. It returns the condition under which the test at the top skips the body, or nil.
func (m *Machine) iterate(f *Frame, h, start int32, entered bool) (skipped *Cond) {
	header := &f.Func.Blocks[h]
	if !m.body(f, header, start) {
		f.leavesAtTop = false
		return nil
	}
	if !exitsAtTop(f.Func, h) {
		m.leave(f, h)
		m.blocks(f, h+1, header.LoopEnd)
		return nil
	}
	test, enters := m.operand(f, m.site.Instr.Args[0]), m.site.Cond
	if test != delivered && !entered {
		if test.Scalar() {
			test = m.derive(test.Type)
		}
		enters, skipped = m.site.Cond.split(test)
	}
	m.follow(f, header.Succs[0], enters)
	m.blocks(f, h+1, header.LoopEnd)
	f.leavesAtTop = skipped != nil || entered
	return skipped
}

// widen returns seen, with the values that the edges bring to phi i if it does not cover them.
func (m *Machine) widen(seen *Value, edges []edge, i int, t *summary.Type, pass int) *Value {
	values := []*Value{seen}
	for _, e := range edges {
		if v := e.phis[i]; m.worthAnotherPass(m.watch, v) && !covers(seen, v, t, pass) {
			if values = append(values, v); !mayConverge(v, t, pass) {
				values = append(values, changing(t, v.Labels()))
			}
		}
	}
	return m.anyOf(values)
}

// anyOf returns a value that may be any of the values, whatever the conditions under which they arose.
func (m *Machine) anyOf(values []*Value) *Value {
	if len(values) == 1 {
		return values[0]
	}
	alts := make([]Alt, len(values))
	for i, v := range values {
		alts[i].When, _ = m.site.Cond.Maybe()
		alts[i].Value = resetConds(v, alts[i].When)
	}
	return Choose(alts...)
}

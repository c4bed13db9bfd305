package flow

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// An unrolling is one iteration of a loop over a known list.
type unrolling struct {
	header   int32
	assumed  []*Cond
	faceless *int // elements so far, in all iterations, of which nothing is known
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

// countable reports whether a loop's header only counts, so that running it twice does no harm.
func countable(fn *summary.Func, header *summary.Block) bool {
	return !slices.ContainsFunc(fn.Code[header.Start:header.End], func(instr summary.Instr) bool {
		if instr.Op == summary.OpCall {
			return instr.Aux < 0 || fn.Package().Callees[instr.Aux].ID != "len"
		}
		return instr.Op == summary.OpStore || instr.Op == summary.OpOpaque || instr.Op == summary.OpSend
	})
}

// loop unrolls a loop for as long as its test counts known elements, and runs the rest once.
func (m *Machine) loop(f *Frame, h int32) {
	header, outer := &f.Func.Blocks[h], f.loop
	defer func() { f.loop = outer }()
	if counter, bound, ok := m.rangesOverLength(f, h); ok {
		m.unrollRotated(f, h, counter, bound)
		return
	}
	unrollable, steps := exitsAtTop(f.Func, h) && countable(f.Func, header), m.run.Steps
	for n, faceless := 0, new(int); len(f.pending[h]) > 0; n++ {
		f.loop = nil
		start := m.enter(f, h)
		if !unrollable || n >= maxUnroll || m.unrolledEnough(steps) {
			m.loopOnce(f, h, start)
			return
		}
		f.loop = &unrolling{header: h, faceless: faceless}
		if !m.body(f, header, start) {
			continue // it may have skipped an element
		}
		test := m.operand(f, m.site.Instr.Args[0])
		if test.Kind != Bool || !test.counted && !header.Ranges {
			f.loop = nil
			m.loopOnce(f, h, start)
			return
		}
		m.follow(f, header.Succs[side(test.Int != 0)], m.site.Cond)
		m.blocks(f, h+1, header.LoopEnd)
	}
}

// unrolledEnough reports whether one iteration should stand for the rest of a loop that began at the given step.
func (m *Machine) unrolledEnough(since int) bool {
	return m.skimming() || m.onlyWorks() && (m.run.Steps-since > unrollSteps || m.run.Steps > coarseSteps)
}

// onlyWorks reports whether a request is working through data. Where tools are set up or tested, each element matters.
func (m *Machine) onlyWorks() bool {
	return !m.run.lasting && m.config.Testing == nil && !m.settingUp
}

// rangesOverLength recognises "for i := range n", which tests i+1 < n at its
// end, where n is the length of a known list. It returns i's register, and n.
func (m *Machine) rangesOverLength(f *Frame, h int32) (counter summary.Ref, bound int64, ok bool) {
	fn, first := f.Func, summary.Ref(f.first)
	last := fn.Blocks[h].LoopEnd - 1
	branch := &fn.Code[fn.Blocks[last].End-1]
	if branch.Op != summary.OpIf || branch.Args[0] < first || fn.Blocks[last].Succs[0].To != h {
		return 0, 0, false
	}
	test := &fn.Code[branch.Args[0]-first]
	if test.Op != summary.OpBinary || token.Token(test.Aux) != token.LSS || test.Args[0] < first || test.Args[1] >= first+summary.Ref(fn.Blocks[h].Start) {
		return 0, 0, false
	}
	step, n := &fn.Code[test.Args[0]-first], m.operand(f, test.Args[1])
	if step.Op != summary.OpBinary || step.Args[0] < first || n.Kind != Int || !n.counted {
		return 0, 0, false
	}
	return step.Args[0], n.Int, true
}

func (m *Machine) unrollRotated(f *Frame, h int32, counter summary.Ref, bound int64) {
	for header, faceless, steps := &f.Func.Blocks[h], new(int), m.run.Steps; len(f.pending[h]) > 0; {
		start := m.enter(f, h)
		if i := m.operand(f, counter); i.Kind != Int || i.Int >= bound {
			return // the last element was skipped
		}
		if f.loop = nil; m.unrolledEnough(steps) {
			m.loopOnce(f, h, start)
			return
		}
		f.loop = &unrolling{header: h, faceless: faceless}
		if m.body(f, header, start) {
			m.leave(f, h)
		}
		m.blocks(f, h+1, header.LoopEnd)
	}
}

// loopOnce runs one iteration that stands for all.
func (m *Machine) loopOnce(f *Frame, h, start int32) {
	header := &f.Func.Blocks[h]
	phis := f.regs[f.first+int(header.Start) : f.first+int(start)]
	before := slices.Clone(phis)
	for i, v := range phis {
		if t := f.typeOf(f.Func.Code[int(header.Start)+i].Type); t.Kind == summary.Int {
			phis[i] = m.derive(t, v)
		} else {
			phis[i] = soften(v)
		}
	}
	outer := m.epoch
	m.clock++
	m.epoch = m.clock
	defer func() { m.epoch, f.pending[h] = outer, f.pending[h][:0] }()

	if !m.body(f, header, start) {
		return
	}
	if !exitsAtTop(f.Func, h) {
		m.leave(f, h)
		m.blocks(f, h+1, header.LoopEnd)
		return
	}
	test := m.operand(f, m.site.Instr.Args[0])
	if test.Scalar() {
		test = m.derive(test.Type)
	}
	yes, no := m.site.Cond.split(test)
	f.pending[h] = append(f.pending[h], edge{no, before})
	m.follow(f, header.Succs[0], yes)
	m.blocks(f, h+1, header.LoopEnd)
	m.enter(f, h)
	m.follow(f, header.Succs[1], m.site.Cond)
}

// assume narrows the current iteration to the paths where its element v is in
// the list. On the others the loop moves on to the next. It reports whether to
// go on: a few elements of which nothing is known stand for all such.
func (m *Machine) assume(f *Frame, v *Value, when *Cond, many bool) bool {
	loop := f.loop
	if loop == nil || slices.Contains(loop.assumed, when) {
		return true
	}
	conditional := when != nil && !m.site.Cond.Implies(when)
	if !conditional && !many {
		return true
	}
	loop.assumed = append(loop.assumed, when)
	if faceless(v) {
		if *loop.faceless++; *loop.faceless > maxFaceless {
			m.skipIteration(f, m.site.Cond)
			return false
		}
	}
	var skipped *Cond
	if conditional {
		m.site.Cond, skipped = m.site.Cond.splitOn(when)
	} else {
		m.site.Cond, skipped = m.site.Cond.Maybe()
	}
	m.skipIteration(f, skipped)
	return true
}

func faceless(v *Value) bool {
	return !v.Has(FromInput|FromViewer|FromCredential) && !slices.ContainsFunc(v.Leaves(), func(leaf *Value) bool {
		text := leaf.Kind == Result && leaf.Type != nil && leaf.Type.Kind == summary.String
		return !text && leaf.Kind != Unknown && leaf.Kind != Element && leaf.Kind != Field && leaf.Kind != Zero
	})
}

func (m *Machine) skipIteration(f *Frame, when *Cond) {
	next, header := edge{cond: when}, f.loop.header
	for i := f.Func.Blocks[header].Start; f.Func.Code[i].Op == summary.OpPhi; i++ {
		next.phis = append(next.phis, m.advance(f, i))
	}
	f.pending[header] = append(f.pending[header], next)
}

// advance returns the next value of a loop's phi if the body does not run: a counter steps on.
func (m *Machine) advance(f *Frame, phi int32) *Value {
	self := summary.Ref(f.first + int(phi))
	current := f.regs[self]
	var step *summary.Instr
	for _, ref := range f.Func.Code[phi].Args {
		if ref == self {
			return current
		}
		if int(ref) >= f.first {
			if instr := &f.Func.Code[int(ref)-f.first]; instr.Op == summary.OpBinary && instr.Args[0] == self && instr.Args[1] < 0 {
				step = instr
			}
		}
	}
	if step == nil || current.Kind != Int {
		return current
	}
	return binary(token.Token(step.Aux), current, m.operand(f, step.Args[1]), summary.Int, m.site.Cond)
}

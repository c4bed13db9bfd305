package flow

import (
	"go/token"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// An unrolling is one iteration of a loop over a known list.
type unrolling struct {
	header  int32
	list    *Value // that it counts the elements of, or nil
	assumed []*Cond
	repeats bool // it is at an entry of a map that stands for several
	*unrolledLoop
}

// An unrolledLoop is what the iterations of one unrolled loop share.
type unrolledLoop struct {
	unknowns  int  // elements so far of which nothing is known
	records   bool // some element is a struct or a function, as in a table of tools
	unordered bool // it ranges over a map of several entries
	goesOn    bool // the first iteration that is not unrolled is sure to run
	isLeft    bool // some iteration is sure to leave it early

	// These are set if the real iterations may be more, or come in another order.
	watch     *watch
	epoch     int64
	kept      int
	writes    int        // the length of the run's log of writes as it began
	once      bool       // no iteration stands for several
	iteration *period    // the current one
	seen      [][]*Value // by phi
}

// countable reports whether a loop's header only counts, so that running it twice does no harm.
func countable(fn *summary.Func, header *summary.Block) bool {
	return !slices.ContainsFunc(fn.Code[header.Start:header.End], func(instr summary.Instr) bool {
		switch instr.Op {
		case summary.OpCall:
			return instr.Aux < 0 || fn.Package().Callees[instr.Aux].ID != "len"
		case summary.OpStore, summary.OpUpdate, summary.OpOpaque, summary.OpSend, summary.OpReceive, summary.OpSelect:
			return true
		}
		return false
	})
}

func (m *Machine) unroll(f *Frame, h int32) {
	header, all, steps := &f.Func.Blocks[h], new(unrolledLoop), m.run.Steps
	counter, bound := m.rangesOverLength(f, h)
	unrollable := bound != nil || exitsAtTop(f.Func, h) && countable(f.Func, header)
	defer m.endUnrolledLoop(f, h, all)
	for n := 0; len(f.pending[h]) > 0; n++ {
		f.loop = nil
		start := m.enter(f, h)
		if bound != nil && isPast(m.operand(f, counter), bound) {
			m.leaveRotated(f, h, start) // the last element was skipped
			return
		}
		if !unrollable || n >= maxUnroll || m.unrolledEnough(steps) {
			m.loopRest(f, h, start, all)
			return
		}
		f.loop = &unrolling{header: h, unrolledLoop: all}
		entered := edge{cond: m.site.Cond, phis: slices.Clone(f.phisOf(h, start))}
		kept := m.kept
		switch {
		case bound != nil:
			m.beginIteration(f, start, bound)
			if m.body(f, header, start) {
				m.leave(f, h)
			}
		case !m.body(f, header, start):
			continue // it may have skipped an element
		case !m.testAtTop(f, h, start):
			m.loopRest(f, h, start, all)
			return
		}
		inBody := len(f.pending[h+1]) > 0
		if m.blocks(f, h+1, header.LoopEnd); inBody && all.unordered && kept == m.kept {
			letOthersComeFirst(f, h, entered, all)
		}
	}
}

// letOthersComeFirst goes on with the other entries of a map where an iteration has left the loop
// in a way that would keep them from doing the same: any of them may be the first.
func letOthersComeFirst(f *Frame, h int32, entered edge, all *unrolledLoop) {
	isOlder := func(e edge) bool {
		for c := e.cond; c.depth > entered.cond.depth; c = c.Parent {
			if subject := subjectOf(c.Test); subject != nil && subject.born != 0 && subject.born < all.watch.since {
				return true
			}
		}
		return false
	}
	if all.isLeft = all.isLeft || len(f.pending[h]) == 0; len(f.pending[h]) == 0 || slices.ContainsFunc(f.pending[h], isOlder) {
		entered.cond, _ = entered.cond.Maybe()
		f.pending[h] = append(f.pending[h], entered)
	}
}

func isPast(counter, bound *Value) bool { return counter.Kind != Int || counter.Int >= bound.Int }

// testAtTop follows the test of an unrolled loop, unless the rest of the loop is not to be unrolled.
func (m *Machine) testAtTop(f *Frame, h, start int32) bool {
	header, test := &f.Func.Blocks[h], m.operand(f, m.site.Instr.Args[0])
	if test.Kind != Bool || !test.counted && !header.Ranges {
		f.loop.goesOn = test.Kind == Bool && test.Int != 0 && !test.Soft
		return false
	}
	var bound *Value
	if i := slices.IndexFunc(test.Args, func(v *Value) bool { return v.Kind == Int && len(v.Args) == 1 }); i >= 0 {
		bound = test.Args[i]
	}
	if m.beginIteration(f, start, bound); test.Int == 0 && m.carriesOver(f, h, start, f.loop.unrolledLoop) {
		return false
	}
	if test.Int == 0 && f.loop.isLeft {
		return true
	}
	if test.Int == 0 {
		m.forgetOrder(f, h, start, f.loop.unrolledLoop)
	}
	if test.Int != 0 && f.loop.list.mayBeShorter(m.site.Cond) && !takesElementFirst(f.Func, h+1) {
		var skipped *Cond
		m.site.Cond, skipped = m.site.Cond.Maybe()
		m.skipIteration(f, skipped)
	}
	m.follow(f, header.Succs[side(test.Int != 0)], m.site.Cond)
	return true
}

// mayBeShorter reports whether a list, which may be nil, can lack some of its items under a condition.
func (v *Value) mayBeShorter(at *Cond) bool {
	return v != nil && slices.ContainsFunc(v.list(), func(it item) bool { return it.many || it.mayBeAbsent(at) })
}

// takesElementFirst reports whether a block takes an element of a list before it does anything, which tells if there is one.
func takesElementFirst(fn *summary.Func, b int32) bool {
	for _, in := range fn.Code[fn.Blocks[b].Start:fn.Blocks[b].End] {
		switch in.Op {
		case summary.OpIndexAddr:
			return true
		case summary.OpStore, summary.OpUpdate, summary.OpCall, summary.OpGo, summary.OpDefer, summary.OpSend:
			return false
		}
	}
	return false
}

// beginIteration takes from an iteration what it cannot know of its place among the others. The bound may be nil.
func (m *Machine) beginIteration(f *Frame, start int32, bound *Value) {
	loop, header := f.loop, &f.Func.Blocks[f.loop.header]
	if bound != nil && bound.Soft && len(bound.Args) == 1 {
		if loop.list = bound.Args[0]; loop.watch == nil && !m.onlyHandlesData() && !loop.records {
			loop.records = slices.ContainsFunc(loop.list.list(), item.holdsRecord)
		}
		sure := loop.list.exact && !slices.ContainsFunc(loop.list.list(), item.vague)
		for i, v := range f.regs[f.first+int(header.Start) : f.first+int(header.End)] {
			in := &f.Func.Code[int(header.Start)+i]
			if v != nil && v.Kind == Int && (in.Op == summary.OpBinary || f.counts(header.Start+int32(i))) {
				index := v.Counted()
				index.Soft, index.items = !sure, loop.list.items
				f.regs[f.first+int(header.Start)+i] = index
			}
		}
	}
	if loop.watch == nil {
		if !loop.unordered && (loop.list == nil || !slices.ContainsFunc(loop.list.list(), item.vague)) {
			return
		}
		loop.epoch, loop.kept, loop.writes = m.epoch, m.kept, len(m.written)
		m.logging++
		loop.watch, loop.seen = m.beginWatch(), make([][]*Value, start-header.Start)
		if !loop.repeats && (loop.list == nil || !slices.ContainsFunc(loop.list.list(), item.repeats)) {
			m.epoch, loop.once = loop.epoch, true // each iteration runs once, so the watch tells whether their order matters
		}
	}
	if loop.iteration != nil {
		loop.iteration.to = m.clock
	}
	if loop.iteration, loop.watch.single = (&period{m.clock, m.clock}), nil; !loop.repeats {
		loop.watch.single = loop.iteration
	}
	for i, v := range f.phisOf(loop.header, start) {
		if !slices.ContainsFunc(loop.seen[i], func(old *Value) bool { return same(old, v) }) {
			loop.seen[i] = append(loop.seen[i], v)
		}
		if v.Kind == Int && v.items != nil {
			continue // the index
		}
		phi := &f.Func.Code[int(header.Start)+i]
		isNumber := v.Scalar() && v.Kind != String && f.typeOf(phi.Type).Kind != summary.Slice
		if v.Kind != List && phi.Aux != summary.OnlyGrows || isNumber {
			f.regs[f.first+int(header.Start)+i] = soften(v)
		}
	}
}

func (it item) holdsRecord() bool {
	return it.loc.hasParts || it.loc.newest() != nil && isRecord(it.loc.newest())
}

// carriesOver reports whether an iteration of a loop in no sure order may find something that it has not been evaluated for.
func (m *Machine) carriesOver(f *Frame, h, start int32, all *unrolledLoop) bool {
	// Taken together, the rows of a table would give tools that do not exist.
	if all.watch == nil || m.kept != all.kept || all.records && !m.onlyHandlesData() {
		return false
	}
	for i, in := range f.Func.Code[f.Func.Blocks[h].Start:start] {
		differs := func(v *Value) bool {
			grown := v.Kind == List && all.once && leadsUpTo(all.seen[i][0], v)
			return !grown && !covers(soften(all.seen[i][0]), v, f.typeOf(in.Type), 0)
		}
		if in.Aux != summary.OnlyGrows && slices.ContainsFunc(all.seen[i], differs) {
			return true
		}
	}
	return m.outdated(all.watch, all.watch.since, 0)
}

func isRecord(v *Value) bool {
	return slices.ContainsFunc(v.Leaves(), func(leaf *Value) bool { return leaf.Kind == Struct || leaf.Kind == Pointer || leaf.Kind == Func })
}

// forgetOrder lets any iteration have been the last to set a variable.
func (m *Machine) forgetOrder(f *Frame, h, start int32, all *unrolledLoop) {
	if all.watch == nil {
		return
	}
	phis := f.phisOf(h, start)
	for i, last := range phis {
		earlier := slices.DeleteFunc(slices.Clone(all.seen[i]), func(old *Value) bool { return same(old, last) || leadsUpTo(old, last) })
		if last.Kind != Int || !last.counted {
			phis[i] = m.anyOf(append(earlier, last))
		}
		if slices.ContainsFunc(all.seen[i], func(old *Value) bool { return !same(old, last) }) && phis[i].Kind != List {
			phis[i] = soften(phis[i])
		}
	}
	var seen Set[*Object]
	for _, o := range m.written[all.writes:] {
		last := o.stores[len(o.stores)-1]
		if o.born >= all.watch.since || last.unordered || !seen.Add(o) {
			continue
		}
		for i := len(o.stores) - 1; i >= 0 && o.stores[i].time > all.watch.since; i-- {
			o.stores[i].unordered = i > 0 && o.stores[i-1].time > all.watch.since && !leadsUpTo(o.stores[i-1].value, o.stores[i].value)
		}
	}
}

// leadsUpTo reports whether a text or list is an early state of one that has only grown since.
func leadsUpTo(old, v *Value) bool {
	switch {
	case v.Kind == String && old.Scalar():
		return startsWith(v, old)
	case v.Kind == Concat:
		first := v.Args[0]
		return len(old.Args) > 0 && same(first, old.Args[0]) || same(first, old) || old.Scalar() && startsWith(first, old)
	case v.Kind == List && old.Kind == List:
		return old.Int <= v.Int && !slices.ContainsFunc(old.list()[max(0, old.Int-2):], v.lacks)
	}
	return v.Kind == List && old.Kind == Zero
}

func startsWith(v, prefix *Value) bool {
	return prefix.Text != "" && strings.HasPrefix(v.Text, prefix.Text)
}

// loopRest lets one iteration stand for those that are left, and for any of the earlier ones if their order is not sure.
func (m *Machine) loopRest(f *Frame, h, start int32, all *unrolledLoop) {
	if all.watch == nil {
		m.loopAny(f, h, start, all.goesOn)
		return
	}
	m.forgetOrder(f, h, start, all)
	if it := f.iteratorOf(h); it != nil {
		it.Soft = true
	}
	m.withUncertainStores(all.watch.since, func() { m.loopAny(f, h, start, false) })
}

// iteratorOf returns the iterator of a range over a map, or nil.
func (f *Frame) iteratorOf(h int32) *Value {
	for _, in := range f.Func.Code[f.Func.Blocks[h].Start:f.Func.Blocks[h].End] {
		if in.Op == summary.OpNext && f.regs[in.Args[0]].Kind == Tuple {
			return f.regs[in.Args[0]]
		}
	}
	return nil
}

func (m *Machine) endUnrolledLoop(f *Frame, h int32, all *unrolledLoop) {
	if f.pending[h] = f.pending[h][:0]; all.watch == nil {
		return
	}
	m.endWatch(all.watch)
	if m.epoch, m.logging = all.epoch, m.logging-1; m.logging == 0 {
		m.written = m.written[:0]
	}
}

// rangesOverLength recognises "for i := range n", which tests i+1 < n at its end, where n is
// the length of a known list whose order is sure. It returns i's register, and n or else nil.
func (m *Machine) rangesOverLength(f *Frame, h int32) (counter summary.Ref, bound *Value) {
	fn, first := f.Func, summary.Ref(f.first)
	last := fn.Blocks[h].LoopEnd - 1
	branch := &fn.Code[fn.Blocks[last].End-1]
	if branch.Op != summary.OpIf || branch.Args[0] < first || fn.Blocks[last].Succs[0].To != h {
		return 0, nil
	}
	test := &fn.Code[branch.Args[0]-first]
	if test.Op != summary.OpBinary || token.Token(test.Aux) != token.LSS {
		return 0, nil
	}
	if test.Args[0] < first || test.Args[1] >= first+summary.Ref(fn.Blocks[h].Start) {
		return 0, nil
	}
	step, n := &fn.Code[test.Args[0]-first], m.operand(f, test.Args[1])
	if step.Op != summary.OpBinary || step.Args[0] < first || n.Kind != Int || !n.counted {
		return 0, nil
	}
	if n.Soft && (len(n.Args) != 1 || slices.ContainsFunc(n.Args[0].list(), item.vague)) {
		return 0, nil
	}
	return step.Args[0], n
}

// leaveRotated takes the way out of such a loop from its header. What the last block computes is then not known.
func (m *Machine) leaveRotated(f *Frame, h, start int32) {
	latch := &f.Func.Blocks[f.Func.Blocks[h].LoopEnd-1]
	back := latch.Succs[0].Pred
	phis := slices.Clone(f.phisOf(h, start))
	for i, in := range f.Func.Code[f.Func.Blocks[h].Start:start] {
		if ref := in.Args[back]; ref >= 0 {
			f.regs[ref] = phis[i]
		}
	}
	m.follow(f, latch.Succs[1], m.site.Cond)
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
	if isAnonymous(v) && loop.watch != nil {
		if loop.unknowns++; loop.unknowns > maxUnknowns {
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

// isAnonymous reports whether nothing tells v from any other unknown value.
func isAnonymous(v *Value) bool {
	return !v.Has(FromInput|FromViewer|FromCredential) && !slices.ContainsFunc(v.Leaves(), func(leaf *Value) bool {
		text := leaf.Kind == Result && leaf.Type != nil && leaf.Type.Kind == summary.String
		return !text && leaf.Kind != Unknown && leaf.Kind != Element && leaf.Kind != Field
	})
}

func (m *Machine) skipIteration(f *Frame, when *Cond) {
	next, header := edge{cond: when}, f.loop.header
	for i := f.Func.Blocks[header].Start; f.Func.Code[i].Op == summary.OpPhi; i++ {
		next.phis = append(next.phis, m.advance(f, i))
	}
	f.pending[header] = append(f.pending[header], next)
}

// stepOf returns the instruction that adds a constant to a loop's phi in every iteration, or nil.
func (f *Frame) stepOf(phi int32) (step *summary.Instr) {
	self := summary.Ref(f.first + int(phi))
	for _, ref := range f.Func.Code[phi].Args {
		if ref == self {
			return nil
		}
		if int(ref) >= f.first {
			if instr := &f.Func.Code[int(ref)-f.first]; instr.Op == summary.OpBinary && instr.Args[0] == self && instr.Args[1] < 0 {
				step = instr
			}
		}
	}
	return step
}

// counts reports whether an instruction of the current loop's header is the phi that its test counts with.
func (f *Frame) counts(instr int32) bool {
	if f.Func.Code[instr].Op != summary.OpPhi || f.stepOf(instr) == nil {
		return false
	}
	header, self := &f.Func.Blocks[f.loop.header], summary.Ref(f.first+int(instr))
	decides := header
	if !exitsAtTop(f.Func, f.loop.header) {
		decides = &f.Func.Blocks[header.LoopEnd-1]
	}
	test := f.Func.Instr(f.Func.Code[decides.End-1].Args[0])
	return slices.ContainsFunc(test.Args, func(ref summary.Ref) bool {
		return ref == self || f.Func.Instr(ref).Op == summary.OpBinary && f.Func.Instr(ref).Args[0] == self
	})
}

// advance returns the next value of a loop's phi if the body does not run: the counter steps on.
func (m *Machine) advance(f *Frame, phi int32) *Value {
	current := f.regs[f.first+int(phi)]
	if current.Kind != Int || !f.counts(phi) {
		return current
	}
	step := f.stepOf(phi)
	return binary(token.Token(step.Aux), current, m.operand(f, step.Args[1]), summary.Int, m.site.Cond)
}

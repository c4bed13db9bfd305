package summary

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// A lowering turns one SSA function into a Func.
type lowering struct {
	*builder
	fn   *Func
	regs map[ssa.Value]Ref
	at   token.Pos // of the current instruction, or else the last one that had a position

	layout         layout
	changesResults bool // a deferred call can
}

func (b *builder) lower(fn *ssa.Function) *Func {
	id, _, recv, name := b.functionName(fn)
	out := &Func{
		ID: id, Name: strings.ReplaceAll(name, "$", ".func"), Sig: b.typeRef(fn.Signature),
		FreeVars: int32(len(fn.FreeVars)), TypeParams: typeParamNames(fn.TypeParams()),
		Literal: fn.Parent() != nil, Wrapper: isWrapper(fn),
	}
	if recv != "" {
		out.Name = recv + "." + out.Name
	}
	l := &lowering{builder: b, fn: out, regs: map[ssa.Value]Ref{}}
	if !out.Wrapper {
		l.at, out.Pos = fn.Pos(), b.pos(fn.Pos())
		out.Exported = !out.Literal && token.IsExported(name)
		if recv != "" && !out.Literal {
			out.Method = name
		}
	}
	for _, param := range fn.Params {
		l.regs[param] = Ref(len(l.regs))
		out.Params = append(out.Params, Param{Name: param.Name(), Type: b.typeRef(param.Type())})
	}
	for _, free := range fn.FreeVars {
		l.regs[free] = Ref(len(l.regs))
	}

	layout, results := layOut(fn), resultVariables(fn)
	l.layout, l.changesResults = layout, slices.ContainsFunc(results, func(result *ssa.Alloc) bool { return result.Heap })
	var code []ssa.Instruction
	first := len(l.regs)
	for _, block := range layout.order {
		start := int32(len(code))
		for _, instr := range block.Instrs {
			if l.skips(instr) {
				continue
			}
			if value, ok := instr.(ssa.Value); ok {
				l.regs[value] = Ref(first + len(code))
			}
			code = append(code, instr)
		}
		out.Blocks = append(out.Blocks, Block{
			Start: start, End: int32(len(code)), Succs: layout.edges(block),
			LoopEnd: layout.loopEnd(block), Ranges: block.Comment == "rangeindex.loop",
		})
	}
	markFailures(layout, out.Blocks)
	for _, result := range results {
		out.Results = append(out.Results, l.regs[result])
	}

	out.Code = make([]Instr, len(code))
	for i, instr := range code {
		if pos := instr.Pos(); pos.IsValid() && !out.Wrapper && b.keeps(pos) && !borrowsPos(instr) {
			l.at = b.syntax.start(pos)
		}
		b.noteMutation(instr)
		out.Code[i] = l.instr(instr)
		out.Code[i].Pos = b.pos(l.at)
		if value, ok := instr.(ssa.Value); ok {
			out.Code[i].Type = b.typeRef(value.Type())
		}
	}
	l.markLoops()
	l.markHandling(code)
	return out
}

// resultVariables returns Func.Results.
func resultVariables(fn *ssa.Function) (variables []*ssa.Alloc) {
	if fn.Recover != nil {
		for _, result := range lastOf(fn.Recover).(*ssa.Return).Results {
			variables = append(variables, result.(*ssa.UnOp).X.(*ssa.Alloc))
		}
	}
	return variables
}

func (l *lowering) markLoops() {
	for i, header := range l.layout.order {
		block := &l.fn.Blocks[i]
		if block.LoopEnd == 0 {
			continue
		}
		loop := span{l.layout, int32(i), block.LoopEnd}
		for _, v := range loop.outlasting() {
			if ref, ok := l.regs[v]; ok {
				block.Outlasting = append(block.Outlasting, ref)
			}
		}
		for j, instr := range header.Instrs {
			phi, ok := instr.(*ssa.Phi)
			if ok && onlyGrows(phi, nil, func(use ssa.Instruction) bool { return loop.holds(use.Block()) }) {
				l.fn.Code[int(block.Start)+j].Aux = OnlyGrows
			}
		}
	}
}

func (l *lowering) markHandling(code []ssa.Instruction) {
	lowered := func(block *ssa.BasicBlock) *Block { return &l.fn.Blocks[l.layout.index[block.Index]] }
	fails := func(block *ssa.BasicBlock) bool { return lowered(block).Fails }
	for i, instr := range code {
		if call, ok := instr.(*ssa.Call); ok {
			var branch *ssa.If
			if l.fn.Code[i].Handling, branch = handlingOf(call, fails); branch != nil {
				l.fn.Code[lowered(branch.Block()).End-1].Handling = TestsCall
			}
		}
	}
}

// borrowsPos reports whether instr stores a variadic argument under the position
// of the argument's declaration, which may lie in another package.
func borrowsPos(instr ssa.Instruction) bool {
	store, ok := instr.(*ssa.Store)
	if !ok || store.Pos() != store.Val.Pos() {
		return false
	}
	fn, isFunc := store.Val.(*ssa.Function)
	_, isGlobal := store.Val.(*ssa.Global)
	return isGlobal || isFunc && fn.Parent() == nil
}

// skips leaves out bookkeeping, and what the files that are left out add to the package initialiser.
func (l *lowering) skips(instr ssa.Instruction) bool {
	switch instr.(type) {
	case *ssa.DebugRef:
		return true
	case *ssa.RunDefers:
		return !l.changesResults
	case *ssa.If, *ssa.Jump, *ssa.Return, *ssa.Panic, *ssa.Phi:
		return false
	}
	if instr.Parent().Synthetic != "package initializer" {
		return false
	}
	if call, ok := instr.(*ssa.Call); ok && !call.Pos().IsValid() && call.Call.StaticCallee() != nil {
		return !l.keeps(call.Call.StaticCallee().Pos())
	}
	return !l.keeps(instr.Pos())
}

func (l *lowering) instr(instr ssa.Instruction) Instr {
	switch in := instr.(type) {
	case *ssa.Phi:
		return l.op(OpPhi, 0, in.Edges...)
	case *ssa.ChangeType:
		if _, generic := types.Unalias(in.X.Type()).(*types.TypeParam); generic && types.IsInterface(in.Type()) {
			return l.op(OpBox, int32(l.typeRef(in.X.Type())), in.X)
		}
		return l.op(OpCopy, 0, in.X)
	case *ssa.ChangeInterface:
		return l.op(OpCopy, 0, in.X)
	case *ssa.Convert:
		if !setsElement(in) {
			return l.op(OpCopy, int32(l.typeRef(in.X.Type())), in.X)
		}
	case *ssa.MultiConvert:
		return l.op(OpCopy, 0, in.X)
	case *ssa.Alloc:
		return l.op(OpAlloc, flag(in.Comment == "complit")*AllocLiteral|flag(writes(in) > 1)*AllocReassigned|flag(escapes(in))*AllocEscapes)
	case *ssa.UnOp:
		switch in.Op {
		case token.MUL:
			return l.op(OpLoad, flag(onlyGrows(in, in.X, func(ssa.Instruction) bool { return true }))*OnlyGrows, in.X)
		case token.ARROW:
			return l.op(OpReceive, flag(in.Block().Comment == "rangechan.loop"), in.X)
		case token.NOT:
			return l.op(OpNot, 0, in.X)
		}
	case *ssa.Store:
		return l.op(OpStore, 0, in.Addr, in.Val)
	case *ssa.FieldAddr:
		if field, ok := l.fieldOf(in.X.Type(), in.Field); ok {
			return l.op(OpFieldAddr, field, in.X)
		}
	case *ssa.Field:
		if field, ok := l.fieldOf(in.X.Type(), in.Field); ok {
			return l.op(OpField, field, in.X)
		}
	case *ssa.IndexAddr:
		return l.op(OpIndexAddr, 0, in.X, in.Index)
	case *ssa.Index:
		return l.op(OpIndex, 0, in.X, in.Index)
	case *ssa.Slice:
		length := int32(-1)
		if array, ok := deref(in.X.Type()).Underlying().(*types.Array); ok {
			length = int32(min(array.Len(), 1<<30))
		}
		return l.op(OpSlice, length, in.X, in.Low, in.High)
	case *ssa.MakeSlice:
		return l.op(OpMakeSlice, 0, in.Len, in.Cap)
	case *ssa.MakeMap:
		return l.op(OpMakeMap, 0)
	case *ssa.Lookup:
		return l.op(OpLookup, int32(l.typeRef(in.X.Type())), in.X, in.Index)
	case *ssa.MapUpdate:
		return l.op(OpUpdate, int32(l.typeRef(in.Map.Type())), in.Map, in.Key, in.Value)
	case *ssa.Range:
		return l.op(OpRange, int32(l.typeRef(in.X.Type())), in.X)
	case *ssa.Next:
		return l.op(OpNext, 0, in.Iter)
	case *ssa.BinOp:
		return l.op(OpBinary, int32(in.Op), in.X, in.Y)
	case *ssa.MakeInterface:
		return l.op(OpBox, int32(l.typeRef(in.X.Type())), in.X)
	case *ssa.TypeAssert:
		return l.op(OpAssert, int32(l.typeRef(in.AssertedType)), in.X)
	case *ssa.Extract:
		return l.op(OpExtract, int32(in.Index), in.Tuple)
	case *ssa.MakeClosure:
		return l.op(OpClosure, 0, append([]ssa.Value{in.Fn}, in.Bindings...)...)
	case *ssa.MakeChan:
		return l.op(OpMakeChan, 0)
	case *ssa.Send:
		return l.op(OpSend, 0, in.Chan, in.X)
	case *ssa.Select:
		var cases []ssa.Value
		for _, state := range in.States {
			cases = append(cases, state.Chan, state.Send)
		}
		if !in.Blocking {
			return l.op(OpSelect, WithDefault, cases...)
		}
		return l.op(OpSelect, 0, cases...)
	case *ssa.RunDefers:
		return l.op(OpRunDefers, 0)
	case *ssa.Call:
		return l.call(OpCall, &in.Call)
	case *ssa.Go:
		return l.call(OpGo, &in.Call)
	case *ssa.Defer:
		return l.call(OpDefer, &in.Call)
	case *ssa.If:
		return l.op(OpIf, 0, in.Cond)
	case *ssa.Jump:
		return l.op(OpJump, 0)
	case *ssa.Return:
		return l.op(OpReturn, flag(returnsError(in)), in.Results...)
	case *ssa.Panic:
		return l.op(OpPanic, 0, in.X)
	}
	var operands []ssa.Value
	for _, operand := range instr.Operands(nil) {
		if *operand != nil {
			operands = append(operands, *operand)
		}
	}
	return l.op(OpOpaque, 0, operands...)
}

func flag(set bool) int32 {
	if set {
		return 1
	}
	return 0
}

func (l *lowering) call(op Op, call *ssa.CallCommon) Instr {
	var key calleeKey
	switch target := call.Value.(type) {
	case *ssa.Builtin:
		key.builtin = target.Name()
	case *ssa.Function:
		key.function = target
	}
	if !call.IsInvoke() && key != (calleeKey{}) {
		return l.op(op, l.calleeOf(key), call.Args...)
	}
	callee := int32(-1)
	if call.IsInvoke() {
		callee = l.calleeOf(calleeKey{object: call.Method, iface: l.typeRef(call.Value.Type())})
	}
	return l.op(op, callee, append([]ssa.Value{call.Value}, call.Args...)...)
}

func (l *lowering) op(op Op, aux int32, operands ...ssa.Value) Instr {
	out := Instr{Op: op, Aux: aux, Args: make([]Ref, len(operands))}
	for i, operand := range operands {
		ref, ok := l.regs[operand]
		if !ok {
			ref = ^Ref(len(l.fn.Consts))
			l.fn.Consts = append(l.fn.Consts, l.constant(operand))
		}
		out.Args[i] = ref
	}
	return out
}

func (l *lowering) constant(operand ssa.Value) Const {
	if operand == nil {
		return Const{Kind: ConstAbsent}
	}
	out := Const{Type: l.typeRef(operand.Type()), Pos: l.pos(l.at)}
	switch operand := operand.(type) {
	case *ssa.Function:
		out.Kind, out.Int = ConstFunc, int64(l.calleeOf(calleeKey{function: operand}))
	case *ssa.Global:
		out.Kind, out.Text = ConstGlobal, operand.Pkg.Pkg.Path()+"."+operand.Name()
	case *ssa.Const:
		if operand.Value != nil {
			l.literal(&out, operand.Value)
		}
	}
	return out
}

func (l *lowering) literal(out *Const, value constant.Value) {
	switch value.Kind() {
	case constant.Bool:
		out.Kind, out.Int = ConstBool, int64(flag(constant.BoolVal(value)))
	case constant.String:
		if unmark(out, constant.StringVal(value)) {
			return
		}
		out.Kind, out.Text = ConstString, constant.StringVal(value)
		// All empty strings share one value, so their uses cannot be told apart.
		if use, ok := l.syntax.useOf(value, l.at); ok && out.Text != "" && l.keeps(use.pos) {
			out.Name, out.Pos, out.Site = use.name, l.pos(use.pos), l.pos(use.site)
		}
	default:
		if n, exact := constant.Int64Val(constant.ToInt(value)); exact {
			out.Kind, out.Int = ConstInt, n
		} else {
			out.Kind, out.Text = ConstFloat, value.String()
		}
	}
}

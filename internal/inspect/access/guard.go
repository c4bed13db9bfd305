package access

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/summary"
)

// guard reports whether a branch refuses or filters by the viewer, and which value of its operand admits.
func (f *finder) guard(branch *flow.Cond) (admits, ok bool) {
	test := branch.Test
	influence := influenceOn(test)
	if influence == None || isPresenceTest(test) {
		return false, false
	}
	refusing, refuses := refusingSide(branch)
	if err := testedError(test); err != nil {
		// Of a library's errors only a policy engine's is a verdict. For a query, the check is its condition.
		call := err.From()
		return !refusing, refuses && call != nil && names.Authorizes.In(call.Name) && test.Kind == flow.Operation
	}
	if refuses {
		if influence == Direct {
			return !refusing, !forbidsOneself(branch)
		}
		// What was fetched for the viewer is also tested for quotas, states and versions.
		return !refusing, namesRefusal(branch, refusing) || isAboutRole(test) || requiresRow(branch) || f.requiresOwner(branch)
	}
	// Only run.Tests tells which side is the operand's true one.
	for _, side := range []*flow.Cond{branch, branch.Other()} {
		if admits, ok := f.favouring(branch); ok && slices.Contains(f.run.Tests, side) {
			return admits == side.Holds, true
		}
	}
	return false, false
}

// favouring is like [admitting], but also goes by what the sides of a branch on the viewer's role do.
func (f *finder) favouring(branch *flow.Cond) (outcome, ok bool) {
	if outcome, ok = admitting(branch.Test); ok || !decides(branch.Test) || !isAboutRole(branch.Test) {
		return outcome, ok
	}
	narrows := func(side *flow.Cond) bool {
		return slices.ContainsFunc(f.run.Calls, func(c *flow.Call) bool { return names.Narrows.Is(c.Name) && c.Cond.Implies(side) })
	}
	this, other := narrows(branch), narrows(branch.Other())
	return branch.Holds == other, this != other
}

// refusingSide returns the value of a branch's operand that ends in an error, if just one does.
func refusingSide(branch *flow.Cond) (side, ok bool) {
	yes, no := sideOf(branch, true), sideOf(branch, false)
	if yes.Fails != no.Fails {
		return yes.Fails, true
	}
	ifTrue, ifFalse := namesRefusal(branch, true), namesRefusal(branch, false)
	return ifTrue, ifTrue != ifFalse
}

// namesRefusal reports whether one side of a branch returns at once, with an error whose name or text is about access.
func namesRefusal(branch *flow.Cond, side bool) bool {
	fn, block := branch.Frame.Func, sideOf(branch, side)
	return fn.Code[block.End-1].Op == summary.OpReturn && slices.ContainsFunc(fn.Code[block.Start:block.End], func(in summary.Instr) bool {
		if in.Op == summary.OpCall && in.Aux >= 0 && names.Refuses[words.Last(fn.Package().Callees[in.Aux].Name)] {
			return true
		}
		return block.Fails && slices.ContainsFunc(in.Args, func(ref summary.Ref) bool {
			return ref < 0 && names.AboutAccess.In(path.Base(fn.Consts[^ref].Text))
		})
	})
}

// forbidsOneself recognises "you cannot share with yourself", which guards nobody's data.
func forbidsOneself(branch *flow.Cond) bool {
	test := branch.Test
	if test.Kind != flow.Operation || test.Op != token.EQL || test.Args[1].Scalar() {
		return false
	}
	if !branch.Holds {
		branch = branch.Other()
	}
	return branch.Other().Assumed()
}

// isAboutRole reports whether a test reads something whose type or field is named for rights.
func isAboutRole(test *flow.Value) bool {
	switch test.Kind {
	case flow.Operation:
		return slices.ContainsFunc(test.Args, isAboutRole)
	case flow.Choice:
		return slices.ContainsFunc(test.Alts, func(alt flow.Alt) bool {
			return isAboutRole(alt.Value) || alt.When.Test != nil && isAboutRole(alt.When.Test)
		})
	}
	return test.Kind == flow.Field && names.Role.In(test.Text) || test.Type != nil && names.Role.In(test.Type.Name)
}

// requiresRow reports whether a branch refuses if the count or flag that a query on the viewer yields is zero.
func requiresRow(branch *flow.Cond) bool {
	test, holdsIfFound := branch.Test, true
	if test.Kind == flow.Operation && (test.Op == token.EQL || test.Op == token.GTR) && test.Args[1].Kind == flow.Int && test.Args[1].Int == 0 {
		test, holdsIfFound = test.Args[0], test.Op == token.GTR
	}
	if branch.Holds != holdsIfFound {
		branch = branch.Other()
	}
	return branch.Assumed() && test.Kind == flow.Unknown && test.Type != nil && (test.Type.Kind == summary.Bool || test.Type.Kind == summary.Int) &&
		len(test.Args) == 1 && test.Args[0].From() != nil && test.Args[0].From().Name == "Scan"
}

// requiresOwner reports whether a branch refuses unless a record's owner equals what was fetched for the viewer, whatever its error says.
func (f *finder) requiresOwner(branch *flow.Cond) bool {
	test := branch.Test
	if !branch.Holds {
		branch = branch.Other()
	}
	isGiven := func(v *flow.Value) bool {
		_, isArgument := provenance.ArgumentOf(v)
		return v.Scalar() || isArgument
	}
	comparesTwo := test.Kind == flow.Operation && test.Op == token.EQL && !slices.ContainsFunc(test.Args, isGiven)
	return comparesTwo && branch.Assumed() && slices.ContainsFunc(test.Args, f.isOwner)
}

// isOwner reports whether v is a field that is named for an owner, or is scanned from a query that selects such a column.
func (f *finder) isOwner(v *flow.Value) bool {
	if v.Kind == flow.Field {
		return names.OwnerField.In(v.Text)
	}
	if v.Kind != flow.Unknown || len(v.Args) != 1 || v.Args[0].From() == nil {
		return false
	}
	query := v.Args[0].From().Receiver().From()
	return query != nil && slices.ContainsFunc(f.library.SQL(query), func(s effect.Statement) bool {
		columns, _, _ := strings.Cut(strings.ToLower(s.Text), "from")
		return slices.ContainsFunc(identifiers.FindAllString(columns, -1), names.OwnerField.In)
	})
}

// admitting returns the outcome of a test that favours the viewer, where no error shows it.
func admitting(test *flow.Value) (outcome, ok bool) {
	influence := influenceOn(test)
	switch {
	case !decides(test):
		return false, false
	case test.Kind == flow.Operation && test.Op == token.EQL && test.Args[1].Scalar():
		role := test.Args[1].Text
		if isAboutRole(test) && (names.SeesAll.Is(role) || names.OrdinaryRole.Is(role)) {
			return names.SeesAll.Is(role), true
		}
		return true, names.Privileged.In(role) && (influence == Direct || isAboutRole(test))
	case test.Kind == flow.Operation:
		return true, test.Op == token.EQL && slices.ContainsFunc(test.Args, IsViewer)
	case test.Kind == flow.Field:
		return true, influence == Direct && names.Privileged.In(test.Text)
	case test.Kind == flow.Result:
		return true, influence == Direct && (test.Call.Name == "Contains" || test.Call.Name == "EqualFold")
	}
	return true, influence == Direct && test.Kind == flow.Choice
}

// positive strips the negations from a test, and tells whether there was an even number of them.
func positive(test *flow.Value) (stripped *flow.Value, even bool) {
	for even = true; test.Kind == flow.Operation && test.Op == token.NOT; even = !even {
		test = test.Args[0]
	}
	return test, even
}

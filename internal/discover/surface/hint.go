package surface

import (
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// HintNames are the hints as the catalogue names them.
var HintNames = [4]string{"readOnly", "destructive", "idempotent", "openWorld"}

// hintFields are the hints as the protocol names them, in Go's spelling.
var hintFields = [4]string{"ReadOnlyHint", "DestructiveHint", "IdempotentHint", "OpenWorldHint"}

// A Hint is one of a tool's four annotations, or a flag of a contract.
type Hint struct {
	Known  bool // the rest could be worked out
	Value  bool
	Sent   bool // the server sends Value; else clients assume the protocol's default
	Stated bool // the source gives it, rather than a default of Go or the SDK
	Pos    summary.Position
}

// Is reports whether the hint is certainly sent with this value.
func (h Hint) Is(value bool) bool { return h.Known && h.Sent && h.Value == value }

// hintOf reads a boolean or a pointer to one. A plain false is sent only if sendsFalse.
func hintOf(at flow.Site, v *flow.Value, sendsFalse bool) Hint {
	var hint Hint
	for i, leaf := range v.Leaves() {
		target := at.Deref(leaf)
		value, known := target.Truth()
		one := Hint{Known: known, Value: value, Sent: leaf.Kind == flow.Pointer || value || sendsFalse}
		if origin := target.Leaves()[0].Origin; origin != nil && target.Kind != flow.Zero {
			one.Stated, one.Pos = true, origin.Pos()
		} else if leaf.Kind == flow.Pointer && leaf.Obj.Made != nil && target != sdkDefault[value] {
			one.Stated, one.Pos = true, leaf.Obj.Made.Pos() // new(bool), or a variable's zero value
		} else if target.Kind == flow.Bool && target != sdkDefault[value] {
			one.Stated = true // computed
		}
		if !known || i > 0 && (one.Value != hint.Value || one.Sent != hint.Sent) {
			return Hint{}
		}
		if i == 0 || one.Stated {
			hint = one
		}
	}
	return hint
}

// sdkDefault holds the values that models of the SDKs use for hints that the source leaves out.
var sdkDefault = map[bool]*flow.Value{false: flow.NewBool(false), true: flow.NewBool(true)}

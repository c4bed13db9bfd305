package surface

import (
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// HintFields are the hints as the protocol names them, in Go's spelling.
var HintFields = [4]string{"ReadOnlyHint", "DestructiveHint", "IdempotentHint", "OpenWorldHint"}

// HintOf reads a boolean or a pointer to one. A plain false is sent only if sendsFalse.
func HintOf(at flow.Site, v *flow.Value, sendsFalse bool) model.Hint {
	var hint model.Hint
	for i, leaf := range v.Leaves() {
		target := at.Deref(leaf)
		value, known := target.Truth()
		one := model.Hint{Known: known, Value: value, Sent: leaf.Kind == flow.Pointer || value || sendsFalse}
		if origin := target.Leaves()[0].Origin; origin != nil && target.Kind != flow.Zero {
			one.Stated, one.Pos = true, origin.Pos()
		} else if leaf.Kind == flow.Pointer && leaf.Obj.Made != nil && target != sdkDefault[value] {
			one.Stated, one.Pos = true, leaf.Obj.Made.Pos() // new(bool), or a variable's zero value
		} else if target.Kind == flow.Bool && target != sdkDefault[value] {
			one.Stated = true // computed
		}
		if !known || i > 0 && (one.Value != hint.Value || one.Sent != hint.Sent) {
			return model.Hint{}
		}
		if i == 0 || one.Stated {
			hint = one
		}
	}
	return hint
}

// DefaultHint returns the value that the model of an SDK gives a hint which the source leaves out.
func DefaultHint(value bool) *flow.Value { return sdkDefault[value] }

var sdkDefault = map[bool]*flow.Value{false: flow.NewBool(false), true: flow.NewBool(true)}

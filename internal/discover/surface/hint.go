package surface

import (
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// hintFields are the hints as the protocol names them, in Go's spelling.
var hintFields = [4]string{"ReadOnlyHint", "DestructiveHint", "IdempotentHint", "OpenWorldHint"}

// hintOf reads a boolean or a pointer to one. A plain false is sent only if sendsFalse.
func hintOf(at flow.Site, v *flow.Value, sendsFalse bool) model.Hint {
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

// sdkDefault holds the values that models of the SDKs use for hints that the source leaves out.
var sdkDefault = map[bool]*flow.Value{false: flow.NewBool(false), true: flow.NewBool(true)}

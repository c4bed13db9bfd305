package usecase

import (
	"github.com/mcplint/mcplint/capability"

	"example.com/cases/approvalgate/verbs/notes"
)

var spec = capability.Spec{Permission: notes.Write}

var (
	_ = capability.DefineContract[int, int]("cancel_booking", spec) // want `hard-to-undo: .* "cancel"`
	_ = capability.DefineContract[int, int]("handOverTrip", spec)   // want `hard-to-undo: .* "hand_over"`
	_ = capability.DefineContract[int, int]("remove_filter", spec)
)

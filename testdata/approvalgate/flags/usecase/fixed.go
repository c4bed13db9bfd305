package usecase

import (
	c "github.com/mcplint/mcplint/capability"

	"example.com/cases/approvalgate/flags/notes"
)

var _ = c.DefineContract[int, int]("overwrite", c.Spec{ // want `destructive: contract "overwrite" is destructive but does not set NeedsApproval`
	Permission:  notes.Write,
	Destructive: true,
})

var _ = c.DefineContract[int, int]("delete_note", c.Spec{Permission: notes.Write, Destructive: true, NeedsApproval: false}) // want `destructive: contract "delete_note"`

var _ = c.DefineContract[int, int]("share_note", c.Spec{Permission: notes.Write}) // want `hard-to-undo: contract "share_note" has "share" in its name`

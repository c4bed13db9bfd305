package usecase

import (
	. "github.com/mcplint/mcplint/capability"

	"example.com/cases/approvalgate/flags/notes"
)

// The Spec is shared, so there is no fix.
var (
	_ = writes("note-remove")    // want `hard-to-undo: .* "remove"`
	_ = writes("notes.purge")    // want `hard-to-undo: .* "purge"`
	_ = writes("revokeAPIKey")   // want `hard-to-undo: .* "revoke"`
	_ = writes("APITransferAll") // want `hard-to-undo: .* "transfer"`
	_ = writes("UNSHARE_NOTE")   // want `hard-to-undo: .* "unshare"`

	_ = writes("list_deleted_items")
	_ = writes("undelete_note")
	_ = writes("add_shareholder")
	_ = writes("cancel_booking")
	_ = writes("archive_note")
	_ = writes("reset_view")
	_ = asks("delete_all")
	_ = DefineContract[int, int]("get_share", Spec{Permission: notes.Write, ReadOnly: true})
)

func writes(name string) Contract[int, int] {
	return DefineContract[int, int](name, Spec{Permission: notes.Write})
}

func asks(name string) Contract[int, int] {
	spec := Spec{Permission: notes.Write, Destructive: true}
	spec.NeedsApproval = spec.Destructive
	return DefineContract[int, int](name, spec)
}

// Only its callers know.
func Flexible(approval bool) Contract[int, int] {
	return DefineContract[int, int]("wipe", Spec{Permission: notes.Write, Destructive: true, NeedsApproval: approval})
}

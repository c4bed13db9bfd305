package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/notes/store"
)

// DeleteNoteContract describes DeleteNote.
var DeleteNoteContract = capability.DefineContract[NoteInput, struct{}]("delete_note", capability.Spec{
	Description: "Delete one of the user's notes for good.",
	Permission:  store.Write,
	Destructive: true,
})

// DeleteNote deletes a note.
func DeleteNote(notes *store.Store) capability.Capability[store.Viewer, NoteInput, struct{}] {
	return capability.Implement(DeleteNoteContract, func(_ context.Context, viewer store.Viewer, in NoteInput) (struct{}, error) {
		return struct{}{}, notes.Delete(viewer, in.ID)
	})
}

package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/notes/store"
)

// NoteInput names a note.
type NoteInput struct {
	ID string `json:"id" jsonschema:"The note's id, from list_notes."`
}

// ReadNoteContract describes ReadNote.
var ReadNoteContract = capability.DefineContract[NoteInput, store.Note]("read_note", capability.Spec{
	Description: "Read one of the user's notes.",
	Permission:  store.Read,
	ReadOnly:    true,
})

// ReadNote returns a note.
func ReadNote(notes *store.Store) capability.Capability[store.Viewer, NoteInput, store.Note] {
	return capability.Implement(ReadNoteContract, func(_ context.Context, viewer store.Viewer, in NoteInput) (store.Note, error) {
		return notes.Get(viewer, in.ID)
	})
}

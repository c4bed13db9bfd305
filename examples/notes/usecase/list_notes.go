// Package usecase holds what a user can do with notes, one capability to a file.
package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/notes/store"
)

// ListNotesContract describes ListNotes.
var ListNotesContract = capability.DefineContract[struct{}, []string]("list_notes", capability.Spec{
	Description: "List the ids of the user's notes.",
	Permission:  store.Read,
	ReadOnly:    true,
})

// ListNotes lists the viewer's notes.
func ListNotes(notes *store.Store) capability.Capability[store.Viewer, struct{}, []string] {
	return capability.Implement(ListNotesContract, func(_ context.Context, viewer store.Viewer, _ struct{}) ([]string, error) {
		return notes.List(viewer)
	})
}

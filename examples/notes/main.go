// Command notes is an MCP server with five deliberate flaws, for mcplint to find. Do not copy from it.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/notes/store"
	"github.com/mcplint/mcplint/examples/notes/usecase"
	"github.com/mcplint/mcplint/mcpadapter"
)

func main() {
	notes := &store.Store{Dir: "notes-data"}
	config := mcpadapter.StdioConfig[store.Viewer]{
		Name: "notes", Version: "1.0.0",
		Caller: capability.Caller[store.Viewer]{
			Viewer:   store.Viewer{Name: os.Getenv("USER")},
			Grant:    capability.FromPermissions(store.Read, store.Write),
			Approval: mcpadapter.ElicitationApproval,
		},
	}
	options := mcpadapter.Options{Idempotent: true, OpenWorld: false}
	readNote := usecase.ReadNote(notes)

	fmt.Println("notes is ready")
	log.Fatal(mcpadapter.ServeStdio(context.Background(), config,
		mcpadapter.ToTool(usecase.ListNotesContract, options, usecase.ListNotes(notes).Run),
		mcpadapter.ToTool(usecase.DeleteNoteContract, options, usecase.DeleteNote(notes).Run),
		mcpadapter.ToTool(usecase.ReadNoteContract, options,
			func(ctx context.Context, caller capability.Caller[store.Viewer], in usecase.NoteInput) (store.Note, error) {
				if note, err := readNote.Run(ctx, caller, in); err == nil {
					return note, nil
				}
				return notes.Load(in.ID)
			}),
	))
}

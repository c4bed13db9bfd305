package capability_test

import (
	"context"
	"fmt"

	"github.com/mcplint/mcplint/capability"
)

func Example() {
	const notesWrite capability.Permission = "notes:write"

	contract := capability.DefineContract[int, string]("remove_note", capability.Spec{
		Description:   "Remove a note for good.",
		Permission:    notesWrite,
		Destructive:   true,
		NeedsApproval: true,
	})
	removeNote := capability.Implement(contract, func(_ context.Context, viewer string, id int) (string, error) {
		return fmt.Sprintf("%s removed note %d", viewer, id), nil
	})

	for _, caller := range []capability.Caller[string]{
		{Viewer: "ann", Grant: capability.FromPermissions()},
		{Viewer: "ann", Grant: capability.FromPermissions(notesWrite), Approval: capability.DenyAll},
		{Viewer: "ann", Grant: capability.FromPermissions(notesWrite), Approval: capability.AllowAll},
	} {
		out, err := removeNote.Run(context.Background(), caller, 7)
		fmt.Printf("%q %v\n", out, err)
	}
	// Output:
	// "" remove_note: forbidden: needs notes:write
	// "" remove_note: approval denied
	// "ann removed note 7" <nil>
}

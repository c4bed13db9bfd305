package mcptest_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

const notesRead capability.Permission = "notes:read"

type input struct {
	ID int64 `json:"id"`
}

var errNotFound = errors.New("not found")

func mapError(err error) *mcpadapter.ToolError {
	if errors.Is(err, errNotFound) {
		return &mcpadapter.ToolError{Code: "not_found", Message: "No such note."}
	}
	return nil
}

func TestCallAndRead(t *testing.T) {
	links := capability.Implement(
		capability.DefineContract[input, []int64]("links", capability.Spec{Description: "d", Permission: notesRead, ReadOnly: true, NeedsApproval: true}),
		func(_ context.Context, viewer string, in input) ([]int64, error) {
			if viewer != "ann" {
				return nil, errNotFound
			}
			return []int64{in.ID}, nil
		})
	tools := []mcpadapter.Tool[string]{
		mcpadapter.ToTool(links.Contract(), mcpadapter.Options{}, links.Run),
		mcpadapter.ToResource(links.Contract(), mcpadapter.ResourceOptions{URITemplate: "notes://{id}"}, links.Run),
	}
	holds := capability.FromPermissions(notesRead)
	for want, opts := range map[string]mcptest.Options[string]{
		"":                {Viewer: "ann", Grant: holds, Approval: capability.AllowAll},
		"forbidden":       {Viewer: "ann", Approval: capability.AllowAll},
		"approval_denied": {Viewer: "ann", Grant: holds},
		"not_found":       {Viewer: "bob", Grant: holds, Approval: capability.AllowAll, MapError: mapError},
		"internal":        {Viewer: "bob", Grant: holds, Approval: capability.AllowAll},
	} {
		check := func(view []int64, err error) {
			t.Helper()
			if mcptest.Code(err) != want || slices.Equal(view, []int64{1<<53 + 1}) != (want == "") {
				t.Errorf("got %v, %v; want code %q", view, err, want)
			}
		}
		c := mcptest.Connect(t, opts, tools...)
		check(mcptest.Call[[]int64](c, "links", input{1<<53 + 1}))
		check(mcptest.Read[[]int64](c, "notes://9007199254740993"))
	}
}

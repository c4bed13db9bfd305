package mcpadapter_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

// asking is a client whose user agrees to everything, and keeps the questions.
func asking(questions *syncBuffer, meanwhile func()) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		fmt.Fprint(questions, req.Params.Message)
		meanwhile()
		return &mcp.ElicitResult{Action: "accept", Content: object{"approve": true}}, nil
	}}
}

func TestPreview(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		var comments, deleted atomic.Int32
		bare := capability.DefineContract[thing, none]("delete", removeSpec)
		erase := capability.Implement(bare, func(context.Context, string, thing) (none, error) {
			deleted.Add(1)
			return none{}, nil
		}).WithPreview(func(_ context.Context, viewer string, in thing) (string, error) {
			if viewer != "ann" || in.ID != 1 {
				return "", &capability.Error{Code: "not_found"}
			}
			return fmt.Sprintf("Delete 'Printer\non\u202efire' and its %d comments", comments.Load()), nil
		})
		a := start(t, nil, mcpadapter.ToTool(erase.Contract(), mcpadapter.Options{}, erase.Run))
		var questions syncBuffer
		ask := func(a *app, user, arguments string, meanwhile func()) string {
			return call(t, a.connect(version, token(user), asking(&questions, meanwhile)), "delete", arguments)
		}

		wantText(t, ask(a, "bob", `{"id":1}`, nil), code("not_found"))
		wantText(t, ask(a, "ann", `{"id":2}`, nil), code("not_found"))
		wantText(t, ask(a, "reader", `{"id":1}`, nil), code("forbidden"))
		wantEqual(t, questions.String(), "")

		wantText(t, ask(a, "ann", `{"id":1}`, func() { comments.Add(1) }), code("approval_denied"))
		wantText(t, questions.String(), `Delete 'Printer on\u202efire' and its 0 comments`+"\n\nAllow delete with these arguments?")

		withoutPreview := start(t, nil, mcpadapter.ToTool(bare, mcpadapter.Options{}, erase.Run))
		wantText(t, ask(withoutPreview, "ann", `{"id":1}`, func() {}), code("internal"))
		withoutPreview.wantLogged("give the adapter the capability's Contract()")
		wantEqual(t, deleted.Load(), 0)

		wantEqual(t, ask(a, "ann", `{"id":1}`, func() {}), "{}")
		wantEqual(t, deleted.Load(), 1)
	})
}

func TestFormIsBoundedAndHidesNoField(t *testing.T) {
	a := start(t, nil, newTool("big", removeSpec, func(context.Context, string, object) (none, error) { return none{}, nil }))
	for _, padding := range []string{
		strings.Repeat(`{"a":`, 900) + "1" + strings.Repeat("}", 900),
		`"` + strings.Repeat("\u200b", 100_000) + `"`,
		"[" + strings.Repeat("1,", 5000) + "1]",
	} {
		var questions syncBuffer
		wantEqual(t, call(t, a.connect(withSession, token("ann"), asking(&questions, func() {})), "big", `{"a":`+padding+`,"to":"mallory"}`), "{}")
		if wantText(t, questions.String(), `"to": "mallory"`); len(questions.String()) > 16<<10 {
			t.Errorf("the form has %d bytes", len(questions.String()))
		}
	}
}

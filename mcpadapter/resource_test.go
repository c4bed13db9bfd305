package mcpadapter_test

import (
	"context"
	"errors"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// readResource returns the text of a resource, or of the error.
func readResource(t *testing.T, session *mcp.ClientSession, uri string) string {
	t.Helper()
	result, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
	if wire, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return wire.Message + " " + string(wire.Data)
	}
	if err != nil {
		return err.Error()
	}
	wantEqual(t, result.Contents[0].URI, uri)
	wantEqual(t, result.Contents[0].MIMEType, "application/json")
	wantEqual(t, result.CacheScope, "private")
	return result.Contents[0].Text
}

func TestResourceArgumentsComeFromTheURI(t *testing.T) {
	type query struct {
		Name string `json:"name"`
		All  bool   `json:"all,omitempty"`
		IDs  []int  `json:"ids,omitempty"`
	}
	bothGenerations(t, func(t *testing.T, version string) {
		session := start(t, nil,
			newResource("things://thing/{id}", readSpec, look),
			newResource("things://find/{name}{?all,ids}", readSpec, echo[query]),
			newResource("things://about", readSpec, echo[none]),
		).connect(version, token("ann"), nil)
		for uri, want := range map[string]string{
			"things://thing/9007199254740993":  `{"viewer":"ann","id":9007199254740993}`,
			"things://find/12":                 `{"name":"12"}`,
			"things://find/a%20%22b%2Fc":       `{"name":"a \"b/c"}`,
			"things://find/%C3%A9%E6%97%A5":    `{"name":"é日"}`,
			"things://find/a?all=true&ids=1,2": `{"name":"a","all":true,"ids":[1,2]}`,
			"things://about":                   `{}`,
			"things://thing/x":                 code("invalid_input"),
			"things://thing/":                  code("invalid_input"),
			"things://thing/1,2":               code("invalid_input"),
			"things://other":                   "not found",
		} {
			wantText(t, readResource(t, session, uri), want)
		}

		templates, err := session.ListResourceTemplates(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		fixed, err := session.ListResources(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		wantEqual(t, [2]int{len(templates.ResourceTemplates), len(fixed.Resources)}, [2]int{2, 1})
		wantEqual(t, listed(t, session, "thing"), "not listed")
	})
}

func TestResourcePassesTheSameGates(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		sensitive := readSpec
		sensitive.Permission, sensitive.NeedsApproval = write, true
		a := start(t, nil,
			newResource("things://sensitive/{id}", sensitive, look),
			newResource("things://broken", readSpec, func(context.Context, string, none) (none, error) { panic("hunter2") }))
		const uri = "things://sensitive/1"
		wantText(t, readResource(t, a.connect(version, token("reader"), approving()), uri), code("forbidden"))
		wantText(t, readResource(t, a.connect(version, token("ann"), human("decline", nil)), uri), code("approval_denied"))

		session := a.connect(version, token("ann"), approving())
		broken := readResource(t, session, "things://broken")
		wantText(t, broken, code("internal"))
		wantNoText(t, broken, "hunter2")
		wantEqual(t, readResource(t, session, uri), `{"viewer":"ann","id":1}`)
	})
}

package mcptools

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/api"
	"github.com/mcplint/mcplint/examples/trips/internal/maplink"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
	"github.com/mcplint/mcplint/mcpadapter"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

type args = map[string]any

// agent says who calls. By default it holds every permission, and its user approves nothing.
type agent struct {
	viewer   trips.Viewer
	lacks    capability.Permission
	approves bool
}

var (
	owner    = agent{viewer: tripstest.Owner}
	editor   = agent{viewer: tripstest.Editor}
	reader   = agent{viewer: tripstest.Reader}
	stranger = agent{viewer: tripstest.Stranger}
)

func (a agent) without(permission capability.Permission) agent { a.lacks = permission; return a }
func (a agent) approving() agent                               { a.approves = true; return a }

func connect(t *testing.T, w *tripstest.World, a agent) *mcptest.Client {
	t.Helper()
	held := slices.DeleteFunc(
		[]capability.Permission{trips.PermissionRead, trips.PermissionWrite, trips.PermissionShare, maplink.PermissionRead},
		func(p capability.Permission) bool { return p == a.lacks })
	approval := capability.DenyAll
	if a.approves {
		approval = capability.AllowAll
	}
	return mcptest.Connect(t, mcptest.Options[trips.Viewer]{
		Viewer: a.viewer, Grant: capability.FromPermissions(held...), Approval: approval, MapError: api.MapError,
	}, catalogue(w.Service)...)
}

type refusal struct {
	name  string
	agent agent
	args  args
	code  string
}

// wantRefusals checks that each call fails with its code and changes nothing.
func wantRefusals(t *testing.T, w *tripstest.World, tool string, refusals []refusal) {
	t.Helper()
	for _, r := range refusals {
		t.Run(r.name, func(t *testing.T) {
			w.Unchanged(t, func() {
				got, err := mcptest.Call[args](connect(t, w, r.agent), tool, r.args)
				if mcptest.Code(err) != r.code {
					t.Errorf("got %v, %v; want the error %s", got, err, r.code)
				}
			})
		})
	}
}

func wantResult[T any](t *testing.T, got T, err error, want T) {
	t.Helper()
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
	}
}

func TestHints(t *testing.T) {
	listing, err := connect(t, tripstest.New(t), owner).Session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	type hints struct{ readOnly, destructive, idempotent, openWorld bool }
	got := map[string]hints{}
	for _, tool := range listing.Tools {
		a := tool.Annotations
		got[tool.Name] = hints{a.ReadOnlyHint, *a.DestructiveHint, a.IdempotentHint, *a.OpenWorldHint}
	}
	wantResult(t, got, nil, map[string]hints{
		"list_trips":     {readOnly: true, idempotent: true},
		"show_trip":      {readOnly: true, idempotent: true},
		"cost_summary":   {readOnly: true, idempotent: true},
		"read_maps_link": {readOnly: true, idempotent: true},
		"create_trip":    {},
		"update_trip":    {idempotent: true},
		"add_item":       {},
		"change_item":    {idempotent: true},
		"remove_item":    {destructive: true, idempotent: true},
	})
}

func TestAnUnmappedErrorStaysPrivate(t *testing.T) {
	w := tripstest.New(t)
	if err := w.Service.Close(); err != nil {
		t.Fatal(err)
	}
	_, err := mcptest.Call[args](connect(t, w, owner), "list_trips", args{})
	if mcptest.Code(err) != mcpadapter.CodeInternal || strings.Contains(err.Error(), "database") {
		t.Errorf("got %v", err)
	}
}

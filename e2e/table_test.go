//go:build drivers

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A row is a call and what must come of it. In its arguments and its result, $name stands for a record's id.
type row struct {
	name      string
	who       actor
	tool      string
	arguments string
	approve   bool

	result     string // the whole of it
	names      string // the id that the result brings
	code, says string
	isAsked    bool
}

const (
	train   = `{"id": "$train", "kind": "travel", "title": "Night train", "place": "Oriente", "cost": "120", "currency": "EUR"}`
	lisbon  = `{"id": "$lisbon", "title": "Lisbon", "role": "owner"}`
	removal = `{"trip_id": "$lisbon", "item_id": "$train", "title": "Night train"}`
)

// The rows run in order.
var table = []row{
	{name: "list", who: bob, tool: "list_trips", arguments: `{"page": 1}`, result: `{"trips": [{"id": "$shared", "title": "Shared", "role": "reader"}]}`},
	{name: "create", who: alice, tool: "create_trip", arguments: `{"title": "Évora & 東京", "start_date": "2027-05-01"}`,
		names: "$new", result: `{"id": "$new", "title": "Évora & 東京", "start_date": "2027-05-01", "role": "owner"}`},
	{name: "update and clear", who: alice, tool: "update_trip", arguments: `{"trip_id": "$new", "notes": "Two\nlines", "start_date": ""}`,
		result: `{"id": "$new", "title": "Évora & 東京", "notes": "Two\nlines", "role": "owner"}`},
	{name: "add", who: alice, tool: "add_item", arguments: `{"trip_id": "$new", "kind": "food", "title": "Dinner"}`,
		names: "$dinner", result: `{"id": "$dinner", "kind": "food", "title": "Dinner"}`},
	{name: "change", who: alice, tool: "change_item", arguments: `{"trip_id": "$new", "item_id": "$dinner", "cost": "12.50", "currency": "EUR"}`,
		result: `{"id": "$dinner", "kind": "food", "title": "Dinner", "cost": "12.50", "currency": "EUR"}`},
	{name: "add up", who: alice, tool: "cost_summary", arguments: `{"trip_id": "$new"}`,
		result: `{"totals": [{"currency": "EUR", "total": "12.50", "by_kind": [{"kind": "food", "total": "12.50"}]}], "unpriced_items": 0}`},
	{name: "read a link", who: alice, tool: "read_maps_link", arguments: `{"link": "geo:0,0?q=38.5,-9.25(Tower)"}`,
		result: `{"name": "Tower", "position": {"latitude": 38.5, "longitude": -9.25}}`},

	{name: "no such trip", who: alice, tool: "show_trip", arguments: `{"trip_id": "none"}`, code: "not_found", says: "no such trip"},
	{name: "a reader writes", who: bob, tool: "update_trip", arguments: `{"trip_id": "$shared", "title": "Mine"}`, code: "not_allowed", says: "reading only"},
	{name: "a full trip", who: alice, tool: "add_item", arguments: `{"trip_id": "$shared", "kind": "food", "title": "More"}`, code: "trip_full", says: "as many items"},
	{name: "a short link", who: alice, tool: "read_maps_link", arguments: `{"link": "https://maps.app.goo.gl/abc"}`, code: "short_link", says: "short link"},
	{name: "no place", who: alice, tool: "read_maps_link", arguments: `{"link": "by the river"}`, code: "no_place", says: "not a link"},

	{name: "another user reads", who: bob, tool: "show_trip", arguments: `{"trip_id": "$lisbon"}`, code: "not_found", says: "no such trip"},
	{name: "another user removes", who: bob, tool: "remove_item", arguments: removal, approve: true, code: "not_found", says: "no such trip"},
	{name: "a missing permission", who: actor{user: "alice", readOnly: true}, tool: "create_trip", arguments: `{"title": "Porto"}`, code: "forbidden"},
	{name: "not signed in", who: actor{user: "alice", lapsed: true}, tool: "show_trip", arguments: `{"trip_id": "$lisbon"}`, code: "unauthorized"},

	{name: "a missing field", who: alice, tool: "add_item", arguments: `{"trip_id": "$lisbon", "title": "Dinner"}`, code: "invalid_input", says: "kind"},
	{name: "a bad value", who: alice, tool: "create_trip", arguments: `{"title": "Rome", "end_date": "0027-05-01"}`, code: "invalid_input", says: "end_date must be in a year"},

	{name: "approval refused", who: alice, tool: "remove_item", arguments: removal, isAsked: true, code: "approval_denied"},
	{name: "nothing has changed", who: alice, tool: "show_trip", arguments: `{"trip_id": "$lisbon"}`, result: `{"trip": ` + lisbon + `, "items": [` + train + `]}`},
	{name: "approval given", who: alice, tool: "remove_item", arguments: removal, approve: true, isAsked: true, result: train},
	{name: "the item is gone", who: alice, tool: "show_trip", arguments: `{"trip_id": "$lisbon"}`, result: `{"trip": ` + lisbon + `, "items": []}`},
}

// statuses gives that of each code on the surfaces that have any.
var statuses = map[string]map[string]string{
	"":                {"rest": "200", "grpc": "OK"},
	"invalid_input":   {"rest": "400", "grpc": "InvalidArgument"},
	"unauthorized":    {"rest": "401", "grpc": "Unauthenticated"},
	"forbidden":       {"rest": "403", "grpc": "PermissionDenied"},
	"not_allowed":     {"rest": "403", "grpc": "PermissionDenied"},
	"not_found":       {"rest": "404", "grpc": "NotFound"},
	"trip_full":       {"rest": "422", "grpc": "FailedPrecondition"},
	"short_link":      {"rest": "422", "grpc": "FailedPrecondition"},
	"no_place":        {"rest": "422", "grpc": "FailedPrecondition"},
	"approval_denied": {"rest": "403", "grpc": "PermissionDenied"}, // that of the question, which the client leaves unanswered
}

// seed returns the ids of alice's trips: one of her own, and a full one that bob may read.
func seed(t *testing.T, a app) []string {
	trip, item := a.lisbon(t)
	shared := a.create(t, "/trips", object{"title": "Shared"})
	withWebMCP.signedIn(t, a, "alice", "/trips/"+shared).submit("Share", fields{"user_id": "bob"}).shows("bob (reader)")
	const maxItems = 200
	for range maxItems {
		a.create(t, "/trips/"+shared+"/items", object{"kind": "other", "title": "Filler"})
	}
	return []string{"$lisbon", trip, "$train", item, "$shared", shared}
}

func TestSameOutcomeOnEverySurface(t *testing.T) {
	t.Parallel()
	for name, connect := range map[string]func(*testing.T, app) surface{"mcp": overMCP, "rest": overREST, "grpc": overGRPC, "webmcp": overWebMCP} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := startApp(t)
			ids, send := seed(t, a), connect(t, a)
			expand := func(text string) object { return decode[object](t, strings.NewReplacer(ids...).Replace(text)) }
			for _, r := range table {
				got := send(call{r.who, r.tool, expand(r.arguments), r.approve})
				if r.names != "" {
					ids = append(ids, r.names, fmt.Sprint(got.Result["id"]))
				}
				if got.Code != r.code || !strings.Contains(got.Message, r.says) || got.status != statuses[r.code][name] {
					t.Errorf("%s: got %+v, want the code %q, the status %q and the words %q", r.name, got, r.code, statuses[r.code][name], r.says)
				}
				const preview = `Remove "Night train" (travel) from the trip "Lisbon", for good.`
				if r.isAsked != (got.Question != "") || r.isAsked && !strings.Contains(got.Question, preview) {
					t.Errorf("%s: the user was asked %q", r.name, got.Question)
				}
				if r.result == "" {
					continue
				}
				want := expand(r.result)
				if name == "grpc" {
					asProtoJSON(want)
				}
				if diff := cmp.Diff(want, got.Result); diff != "" {
					t.Errorf("%s: the result differs (-want +got):\n%s", r.name, diff)
				}
			}
		})
	}
}

// asProtoJSON spells a result as protobuf's JSON does: with an int64 as a string, and without an empty list.
func asProtoJSON(result object) {
	for name, value := range result {
		if list, ok := value.([]any); ok && len(list) == 0 {
			delete(result, name)
		} else if name == "unpriced_items" {
			result[name] = fmt.Sprint(value)
		}
	}
}

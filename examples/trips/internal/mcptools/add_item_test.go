package mcptools

import (
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

func TestAddItem(t *testing.T) {
	w := tripstest.New(t)
	got, err := mcptest.Call[trips.Item](connect(t, w, editor), "add_item", args{
		"trip_id": w.Lisbon.ID, "kind": "food", "title": "Dinner", "date": "2030-05-02",
		"place": "Alfama", "cost": "45.50", "currency": "EUR", "notes": "At eight",
	})
	want := trips.Item{
		ID: got.ID, Kind: "food", Title: "Dinner", Date: "2030-05-02",
		Place: "Alfama", Cost: "45.50", Currency: "EUR", Notes: "At eight",
	}
	wantResult(t, got, err, want)
	wantResult(t, w.Stored(w.Lisbon).Items, nil, []trips.Item{w.Hotel, want})
}

func TestAddItemRefuses(t *testing.T) {
	w := tripstest.New(t)
	dinner := args{"trip_id": w.Lisbon.ID, "kind": "food", "title": "Dinner"}
	wantRefusals(t, w, "add_item", []refusal{
		{"another user's trip", stranger, dinner, "not_found"},
		{"a trip shared for reading", reader, dinner, "not_allowed"},
		{"no permission", owner.without(trips.PermissionWrite), dinner, "forbidden"},
		{"an unknown trip", owner, args{"trip_id": "trip_0", "kind": "food", "title": "Dinner"}, "not_found"},
		{"an unknown kind", owner, args{"trip_id": w.Lisbon.ID, "kind": "rocket", "title": "Dinner"}, "invalid_input"},
	})
}

func TestAddItemToAFullTrip(t *testing.T) {
	w := tripstest.New(t)
	for range trips.MaxItems - len(w.Stored(w.Lisbon).Items) {
		w.AddItem(trips.ItemFields{Kind: new("food"), Title: new("Snack")})
	}
	wantRefusals(t, w, "add_item", []refusal{
		{"one too many", owner, args{"trip_id": w.Lisbon.ID, "kind": "food", "title": "Mint"}, "trip_full"},
	})
	_, err := mcptest.Call[trips.Item](connect(t, w, owner), "add_item", args{"trip_id": w.Rome.ID, "kind": "food", "title": "Mint"})
	if err != nil {
		t.Errorf("another trip has no room either: %v", err)
	}
}

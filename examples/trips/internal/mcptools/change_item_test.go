package mcptools

import (
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

func TestChangeItem(t *testing.T) {
	w := tripstest.New(t)
	other := w.AddItem(trips.ItemFields{Kind: new("other"), Title: new("Postcards")})
	got, err := mcptest.Call[trips.Item](connect(t, w, editor), "change_item",
		args{"trip_id": w.Lisbon.ID, "item_id": w.Hotel.ID, "title": "Hostel", "place": "Baixa", "cost": "80", "date": ""})
	want := trips.Item{ID: w.Hotel.ID, Kind: "stay", Title: "Hostel", Place: "Baixa", Cost: "80", Currency: "EUR"}
	wantResult(t, got, err, want)
	wantResult(t, w.Stored(w.Lisbon).Items, nil, []trips.Item{want, other})
}

func TestChangeItemRefuses(t *testing.T) {
	w := tripstest.New(t)
	rename := args{"trip_id": w.Lisbon.ID, "item_id": w.Hotel.ID, "title": "Hostel"}
	wantRefusals(t, w, "change_item", []refusal{
		{"another user's trip", stranger, rename, "not_found"},
		{"another user's item, through an own trip", stranger, args{"trip_id": w.Oslo.ID, "item_id": w.Hotel.ID, "title": "Hostel"}, "not_found"},
		{"a trip shared for reading", reader, rename, "not_allowed"},
		{"no permission", owner.without(trips.PermissionWrite), rename, "forbidden"},
		{"an unknown item", owner, args{"trip_id": w.Lisbon.ID, "item_id": "item_0"}, "not_found"},
		{"a cost that is no number", owner, args{"trip_id": w.Lisbon.ID, "item_id": w.Hotel.ID, "cost": "a lot"}, "invalid_input"},
	})
}

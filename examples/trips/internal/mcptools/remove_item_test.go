package mcptools

import (
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

func TestRemoveItem(t *testing.T) {
	w := tripstest.New(t)
	other := w.AddItem(trips.ItemFields{Kind: new("other"), Title: new("Postcards")})
	got, err := mcptest.Call[trips.Item](connect(t, w, editor.approving()), "remove_item",
		args{"trip_id": w.Lisbon.ID, "item_id": w.Hotel.ID, "title": "Hotel"})
	wantResult(t, got, err, w.Hotel)
	wantResult(t, w.Stored(w.Lisbon).Items, nil, []trips.Item{other})
}

func TestRemoveItemRefuses(t *testing.T) {
	w := tripstest.New(t)
	hotel := args{"trip_id": w.Lisbon.ID, "item_id": w.Hotel.ID, "title": "Hotel"}
	viaOslo := args{"trip_id": w.Oslo.ID, "item_id": w.Hotel.ID, "title": "Hotel"}
	wantRefusals(t, w, "remove_item", []refusal{
		{"approval denied", owner, hotel, "approval_denied"},
		{"another user's trip", stranger.approving(), hotel, "not_found"},
		{"another user's item, through an own trip", stranger.approving(), viaOslo, "not_found"},
		{"a trip shared for reading", reader.approving(), hotel, "not_allowed"},
		{"no permission", owner.approving().without(trips.PermissionWrite), hotel, "forbidden"},
		{"an unknown item", owner.approving(), args{"trip_id": w.Lisbon.ID, "item_id": "item_0", "title": "Hotel"}, "not_found"},
		{"approved under another title", owner.approving(), args{"trip_id": w.Lisbon.ID, "item_id": w.Hotel.ID, "title": "Snack"}, "invalid_input"},
	})
}

package mcptools

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/api"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

func TestShowTrip(t *testing.T) {
	w := tripstest.New(t)
	undated := w.AddItem(trips.ItemFields{Kind: new("other"), Title: new("Postcards")})
	earlier := w.AddItem(trips.ItemFields{Kind: new("travel"), Title: new("Night train"), Date: new("2030-04-30")})
	for role, who := range map[trips.Role]agent{trips.Owner: owner, trips.Editor: editor, trips.Reader: reader} {
		want := api.TripView{Trip: w.Lisbon, Items: []trips.Item{earlier, w.Hotel, undated}}
		want.Trip.Role = role
		got, err := mcptest.Call[api.TripView](connect(t, w, who), "show_trip", args{"trip_id": w.Lisbon.ID})
		wantResult(t, got, err, want)
	}
}

func TestShowTripShowsNoOtherTripsItems(t *testing.T) {
	w := tripstest.New(t)
	got, err := mcptest.Call[api.TripView](connect(t, w, stranger), "show_trip", args{"trip_id": w.Oslo.ID})
	wantResult(t, got, err, api.TripView{Trip: w.Oslo, Items: []trips.Item{}})
}

func TestShowTripLeavesOutShares(t *testing.T) {
	w := tripstest.New(t)
	got, err := mcptest.Call[args](connect(t, w, owner), "show_trip", args{"trip_id": w.Lisbon.ID})
	if err != nil || strings.Contains(fmt.Sprint(got), tripstest.Reader.ID) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestShowTripRefuses(t *testing.T) {
	w := tripstest.New(t)
	lisbon := args{"trip_id": w.Lisbon.ID}
	wantRefusals(t, w, "show_trip", []refusal{
		{"another user's trip", stranger, lisbon, "not_found"},
		{"no permission", owner.without(trips.PermissionRead), lisbon, "forbidden"},
		{"an unknown trip", owner, args{"trip_id": "trip_0"}, "not_found"},
		{"no trip named", owner, args{}, "invalid_input"},
	})
}

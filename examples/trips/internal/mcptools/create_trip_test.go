package mcptools

import (
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

func TestCreateTrip(t *testing.T) {
	w := tripstest.New(t)
	got, err := mcptest.Call[trips.Trip](connect(t, w, owner), "create_trip",
		args{"title": "Kyoto", "start_date": "2031-04-01", "end_date": "2031-04-09", "notes": "Blossom"})
	want := trips.Trip{ID: got.ID, Title: "Kyoto", StartDate: "2031-04-01", EndDate: "2031-04-09", Notes: "Blossom", Role: trips.Owner}
	wantResult(t, got, err, want)
	wantResult(t, w.Stored(got).Trip, nil, want)

	wantRefusals(t, w, "show_trip", []refusal{{"it is private", stranger, args{"trip_id": got.ID}, "not_found"}})
}

func TestCreateTripRefuses(t *testing.T) {
	wantRefusals(t, tripstest.New(t), "create_trip", []refusal{
		{"in another user's name", stranger, args{"title": "Kyoto", "owner_id": tripstest.Owner.ID}, "invalid_input"},
		{"no permission", owner.without(trips.PermissionWrite), args{"title": "Kyoto"}, "forbidden"},
		{"an empty title", owner, args{"title": ""}, "invalid_input"},
	})
}

package mcptools

import (
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

func TestUpdateTrip(t *testing.T) {
	w := tripstest.New(t)
	got, err := mcptest.Call[trips.Trip](connect(t, w, owner), "update_trip",
		args{"trip_id": w.Lisbon.ID, "title": "Porto", "end_date": "2030-05-06", "notes": ""})
	want := trips.Trip{ID: w.Lisbon.ID, Title: "Porto", StartDate: w.Lisbon.StartDate, EndDate: "2030-05-06", Role: trips.Owner}
	wantResult(t, got, err, want)
	wantResult(t, w.Stored(w.Lisbon).Trip, nil, want)
	wantResult(t, w.Stored(w.Rome).Trip, nil, w.Rome)
}

func TestUpdateTripRefuses(t *testing.T) {
	w := tripstest.New(t)
	rename := args{"trip_id": w.Lisbon.ID, "title": "Porto"}
	wantRefusals(t, w, "update_trip", []refusal{
		{"another user's trip", stranger, rename, "not_found"},
		{"a trip shared for reading", reader, rename, "not_allowed"},
		{"no permission", owner.without(trips.PermissionWrite), rename, "forbidden"},
		{"an unknown trip", owner, args{"trip_id": "trip_0", "title": "Porto"}, "not_found"},
		{"a start after the end", owner, args{"trip_id": w.Lisbon.ID, "start_date": "2031-01-01"}, "invalid_input"},
	})
}

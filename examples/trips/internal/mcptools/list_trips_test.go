package mcptools

import (
	"fmt"
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

func TestListTrips(t *testing.T) {
	w := tripstest.New(t)
	got, err := mcptest.Call[trips.TripPage](connect(t, w, owner), "list_trips", args{})
	wantResult(t, got, err, trips.TripPage{Trips: []trips.Trip{w.Lisbon, w.Rome}})
}

func TestListTripsShowsOnlyOwnAndSharedTrips(t *testing.T) {
	w := tripstest.New(t)
	sharedRome := w.Rome
	sharedRome.Role = trips.Editor
	got, err := mcptest.Call[trips.TripPage](connect(t, w, stranger), "list_trips", args{})
	wantResult(t, got, err, trips.TripPage{Trips: []trips.Trip{w.Oslo, sharedRome}})

	got, err = mcptest.Call[trips.TripPage](connect(t, w, agent{viewer: trips.Viewer{ID: "newcomer"}}), "list_trips", args{})
	wantResult(t, got, err, trips.TripPage{Trips: []trips.Trip{}})
}

func TestListTripsInPages(t *testing.T) {
	w := tripstest.New(t)
	all := []trips.Trip{w.Lisbon, w.Rome}
	for len(all) <= trips.PageSize {
		all = append(all, w.AddTrip(tripstest.Owner, trips.TripFields{Title: new(fmt.Sprintf("Walk %03d", len(all)))}))
	}
	client := connect(t, w, owner)
	got, err := mcptest.Call[trips.TripPage](client, "list_trips", args{})
	wantResult(t, got, err, trips.TripPage{Trips: all[:trips.PageSize], NextPage: 2})
	got, err = mcptest.Call[trips.TripPage](client, "list_trips", args{"page": 2})
	wantResult(t, got, err, trips.TripPage{Trips: all[trips.PageSize:]})
}

func TestListTripsRefuses(t *testing.T) {
	wantRefusals(t, tripstest.New(t), "list_trips", []refusal{
		{"no permission", owner.without(trips.PermissionRead), args{}, "forbidden"},
		{"a negative page", owner, args{"page": -1}, "invalid_input"},
		{"a huge page", owner, args{"page": int64(1) << 62}, "invalid_input"},
	})
}

// Package tripstest gives tests a database with a few users and trips in it.
package tripstest

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// The users, by what they are to the Lisbon trip.
var (
	Owner    = trips.Viewer{ID: "alice"}
	Stranger = trips.Viewer{ID: "bob"}
	Reader   = trips.Viewer{ID: "carol"}
	Editor   = trips.Viewer{ID: "dave"}
)

// World is a fresh database.
type World struct {
	Service *trips.Service
	Lisbon  trips.Trip // Owner's
	Hotel   trips.Item // in Lisbon
	// Stranger owns Oslo and edits Rome, so a check that forgets which trip is meant lets him in.
	Oslo, Rome trips.Trip

	t testing.TB
}

// New builds a World that lasts until the test ends.
func New(t testing.TB) *World {
	t.Helper()
	service, err := trips.Open(t.Context(), filepath.Join(t.TempDir(), "trips.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = service.Close() })

	w := &World{Service: service, t: t}
	w.Lisbon = w.AddTrip(Owner, trips.TripFields{
		Title: new("Lisbon"), StartDate: new("2030-05-01"), EndDate: new("2030-05-04"), Notes: new("Bring a hat"),
	})
	w.Hotel = w.AddItem(trips.ItemFields{
		Kind: new("stay"), Title: new("Hotel"), Date: new("2030-05-01"), Cost: new("300.10"), Currency: new("EUR"),
	})
	w.Oslo = w.AddTrip(Stranger, trips.TripFields{Title: new("Oslo")})
	w.Rome = w.AddTrip(Owner, trips.TripFields{Title: new("Rome")})
	w.check(service.Share(t.Context(), Owner, w.Lisbon.ID, trips.Share{UserID: Reader.ID, Role: trips.Reader}))
	w.check(service.Share(t.Context(), Owner, w.Lisbon.ID, trips.Share{UserID: Editor.ID, Role: trips.Editor}))
	w.check(service.Share(t.Context(), Owner, w.Rome.ID, trips.Share{UserID: Stranger.ID, Role: trips.Editor}))
	return w
}

// AddTrip creates a trip.
func (w *World) AddTrip(owner trips.Viewer, fields trips.TripFields) trips.Trip {
	w.t.Helper()
	trip, err := w.Service.Create(w.t.Context(), owner, fields)
	w.check(err)
	return trip
}

// AddItem adds an item to Lisbon.
func (w *World) AddItem(fields trips.ItemFields) trips.Item {
	w.t.Helper()
	item, err := w.Service.AddItem(w.t.Context(), Owner, w.Lisbon.ID, fields)
	w.check(err)
	return item
}

// Stored returns one of Owner's trips as it is now.
func (w *World) Stored(trip trips.Trip) trips.Itinerary {
	w.t.Helper()
	plan, err := w.Service.Itinerary(w.t.Context(), Owner, trip.ID)
	w.check(err)
	return plan
}

// Unchanged runs action and fails t if the trips, items or shares differ afterwards.
func (w *World) Unchanged(t testing.TB, action func()) {
	t.Helper()
	before := w.snapshot()
	action()
	if after := w.snapshot(); after != before {
		t.Errorf("the data changed\nfrom %s\nto   %s", before, after)
	}
}

func (w *World) snapshot() string {
	var all []trips.Itinerary
	for _, viewer := range []trips.Viewer{Owner, Stranger} {
		page, err := w.Service.List(w.t.Context(), viewer, 1)
		w.check(err)
		for _, trip := range page.Trips {
			plan, err := w.Service.Itinerary(w.t.Context(), viewer, trip.ID)
			w.check(err)
			all = append(all, plan)
		}
	}
	return fmt.Sprintf("%+v", all)
}

func (w *World) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

package trips_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
)

func wantInvalid(t *testing.T, w *tripstest.World, field string, action func() error) {
	t.Helper()
	w.Unchanged(t, func() {
		err := action()
		if invalid, ok := errors.AsType[*trips.InvalidError](err); !ok || invalid.Field != field {
			t.Errorf("got %v, want a complaint about %s", err, field)
		}
	})
}

func TestInvalidTrip(t *testing.T) {
	w := tripstest.New(t)
	for _, c := range []struct {
		field  string
		change trips.TripFields
	}{
		{"title", trips.TripFields{Title: new("  ")}},
		{"title", trips.TripFields{Title: new("two\nlines")}},
		{"title", trips.TripFields{Title: new("caf\xe9")}},
		{"title", trips.TripFields{Title: new(strings.Repeat("a", trips.MaxLine+1))}},
		{"start_date", trips.TripFields{StartDate: new("01/02/2030")}},
		{"start_date", trips.TripFields{StartDate: new("0027-05-01")}},
		{"end_date", trips.TripFields{EndDate: new("2031-02-30")}},
		{"end_date", trips.TripFields{StartDate: new("2030-06-01")}}, // after the stored end
		{"notes", trips.TripFields{Notes: new(strings.Repeat("a", trips.MaxNotes+1))}},
	} {
		wantInvalid(t, w, c.field, func() error {
			return failure(w.Service.Update(t.Context(), tripstest.Owner, w.Lisbon.ID, c.change))
		})
	}
}

func TestInvalidItem(t *testing.T) {
	w := tripstest.New(t)
	for _, c := range []struct {
		field  string
		change trips.ItemFields
	}{
		{"kind", trips.ItemFields{Kind: new("rocket")}},
		{"title", trips.ItemFields{Title: new("")}},
		{"date", trips.ItemFields{Date: new("tomorrow")}},
		{"place", trips.ItemFields{Place: new("a\x00b")}},
		{"cost", trips.ItemFields{Cost: new("1.200")}},
		{"cost", trips.ItemFields{Cost: new("1,200")}},
		{"cost", trips.ItemFields{Cost: new("-5")}},
		{"cost", trips.ItemFields{Cost: new("1e9")}},
		{"currency", trips.ItemFields{Currency: new("")}}, // the stored cost needs one
		{"currency", trips.ItemFields{Currency: new("euro")}},
		{"notes", trips.ItemFields{Notes: new(strings.Repeat("a", trips.MaxNotes+1))}},
	} {
		wantInvalid(t, w, c.field, func() error {
			return failure(w.Service.ChangeItem(t.Context(), tripstest.Owner, w.Lisbon.ID, w.Hotel.ID, c.change))
		})
	}
}

func TestInvalidShare(t *testing.T) {
	w := tripstest.New(t)
	for share, field := range map[trips.Share]string{
		{UserID: "", Role: trips.Reader}:      "user_id",
		{UserID: "alice", Role: trips.Reader}: "user_id",
		{UserID: "erin", Role: trips.Owner}:   "role",
	} {
		wantInvalid(t, w, field, func() error { return w.Service.Share(t.Context(), tripstest.Owner, w.Lisbon.ID, share) })
	}
}

func TestTextIsStoredAsMeant(t *testing.T) {
	w := tripstest.New(t)
	title := strings.Repeat("旅", trips.MaxLine)
	trip := w.AddTrip(tripstest.Owner, trips.TripFields{Title: &title, Notes: new(" '); DROP TABLE trips; --\r\nsecond line\r\n")})
	if got := w.Stored(trip).Trip; got.Title != title || got.Notes != "'); DROP TABLE trips; --\nsecond line" {
		t.Errorf("stored %+v", got)
	}
}

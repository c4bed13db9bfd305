package trips_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
)

// TestAccess tries every method that takes a trip as every kind of user.
func TestAccess(t *testing.T) {
	type action func(context.Context, *tripstest.World, trips.Viewer) error
	methods := []struct {
		name    string
		allowed []trips.Viewer
		run     action
	}{
		{"Itinerary", readers, func(ctx context.Context, w *tripstest.World, v trips.Viewer) error {
			return failure(w.Service.Itinerary(ctx, v, w.Lisbon.ID))
		}},
		{"Costs", readers, func(ctx context.Context, w *tripstest.World, v trips.Viewer) error {
			return failure(w.Service.Costs(ctx, v, w.Lisbon.ID))
		}},
		{"Update", editors, func(ctx context.Context, w *tripstest.World, v trips.Viewer) error {
			return failure(w.Service.Update(ctx, v, w.Lisbon.ID, trips.TripFields{Title: new("Porto")}))
		}},
		{"AddItem", editors, func(ctx context.Context, w *tripstest.World, v trips.Viewer) error {
			return failure(w.Service.AddItem(ctx, v, w.Lisbon.ID, trips.ItemFields{Kind: new("food"), Title: new("Lunch")}))
		}},
		{"ChangeItem", editors, func(ctx context.Context, w *tripstest.World, v trips.Viewer) error {
			return failure(w.Service.ChangeItem(ctx, v, w.Lisbon.ID, w.Hotel.ID, trips.ItemFields{Title: new("Hostel")}))
		}},
		{"RemoveItem", editors, func(ctx context.Context, w *tripstest.World, v trips.Viewer) error {
			return failure(w.Service.RemoveItem(ctx, v, w.Lisbon.ID, w.Hotel.ID, w.Hotel.Title))
		}},
		{"Removable", editors, func(ctx context.Context, w *tripstest.World, v trips.Viewer) error {
			_, _, err := w.Service.Removable(ctx, v, w.Lisbon.ID, w.Hotel.ID, w.Hotel.Title)
			return err
		}},
		{"Share", owners, func(ctx context.Context, w *tripstest.World, v trips.Viewer) error {
			return w.Service.Share(ctx, v, w.Lisbon.ID, trips.Share{UserID: "erin", Role: trips.Editor})
		}},
		{"Unshare", owners, func(ctx context.Context, w *tripstest.World, v trips.Viewer) error {
			return w.Service.Unshare(ctx, v, w.Lisbon.ID, tripstest.Reader.ID)
		}},
	}
	for _, method := range methods {
		for _, viewer := range append([]trips.Viewer{tripstest.Stranger, {}}, readers...) {
			t.Run(method.name+"/"+viewer.ID, func(t *testing.T) {
				w := tripstest.New(t)
				try := func(want error) {
					if err := method.run(t.Context(), w, viewer); !errors.Is(err, want) {
						t.Errorf("got %v, want %v", err, want)
					}
				}
				switch {
				case slices.Contains(method.allowed, viewer):
					try(nil)
				case slices.Contains(readers, viewer):
					w.Unchanged(t, func() { try(trips.ErrNotAllowed) })
				default:
					w.Unchanged(t, func() { try(trips.ErrNotFound) })
				}
			})
		}
	}
}

var (
	owners  = []trips.Viewer{tripstest.Owner}
	editors = []trips.Viewer{tripstest.Owner, tripstest.Editor}
	readers = []trips.Viewer{tripstest.Owner, tripstest.Editor, tripstest.Reader}
)

func failure[T any](_ T, err error) error { return err }

func TestOnlyTheOwnerSeesShares(t *testing.T) {
	w := tripstest.New(t)
	plan, err := w.Service.Itinerary(t.Context(), tripstest.Editor, w.Lisbon.ID)
	if err != nil || len(plan.Shares) != 0 {
		t.Errorf("an editor sees shares %v, %v", plan.Shares, err)
	}
	want := []trips.Share{{UserID: "carol", Role: trips.Reader}, {UserID: "dave", Role: trips.Editor}}
	if got := w.Stored(w.Lisbon).Shares; !slices.Equal(got, want) {
		t.Errorf("the owner sees shares %v, want %v", got, want)
	}
}

func TestSharesChangeAndEnd(t *testing.T) {
	w, ctx := tripstest.New(t), t.Context()
	if err := errors.Join(
		w.Service.Share(ctx, tripstest.Owner, w.Lisbon.ID, trips.Share{UserID: " dave ", Role: trips.Reader}),
		w.Service.Share(ctx, tripstest.Owner, w.Rome.ID, trips.Share{UserID: "carol", Role: trips.Reader}),
		w.Service.Unshare(ctx, tripstest.Owner, w.Lisbon.ID, "carol"),
	); err != nil {
		t.Fatal(err)
	}
	if got, want := w.Stored(w.Lisbon).Shares, []trips.Share{{UserID: "dave", Role: trips.Reader}}; !slices.Equal(got, want) {
		t.Errorf("Lisbon is shared with %v, want %v", got, want)
	}
	if _, err := w.Service.Itinerary(ctx, tripstest.Reader, w.Lisbon.ID); !errors.Is(err, trips.ErrNotFound) {
		t.Errorf("reading Lisbon after the share ended: %v", err)
	}
	if _, err := w.Service.Itinerary(ctx, tripstest.Reader, w.Rome.ID); err != nil {
		t.Errorf("the share in Rome ended too: %v", err)
	}
}

func TestATripNeedsAnOwner(t *testing.T) {
	w := tripstest.New(t)
	if _, err := w.Service.Create(t.Context(), trips.Viewer{}, trips.TripFields{Title: new("Nowhere")}); err == nil {
		t.Error("the zero viewer created a trip")
	}
}

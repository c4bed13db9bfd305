package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// ShowTripInput names a trip.
type ShowTripInput struct {
	TripID string `json:"trip_id" jsonschema:"The trip's id, from list_trips."`
}

// ShowTripContract describes ShowTrip.
var ShowTripContract = capability.DefineContract[ShowTripInput, trips.Itinerary]("show_trip", capability.Spec{
	Description: "Show one trip with all its items, in date order.",
	Permission:  trips.PermissionRead,
	ReadOnly:    true,
})

// ShowTrip returns a trip with its items.
func ShowTrip(service *trips.Service) capability.Capability[trips.Viewer, ShowTripInput, trips.Itinerary] {
	return capability.Implement(ShowTripContract,
		func(ctx context.Context, viewer trips.Viewer, in ShowTripInput) (trips.Itinerary, error) {
			return service.Itinerary(ctx, viewer, in.TripID)
		})
}

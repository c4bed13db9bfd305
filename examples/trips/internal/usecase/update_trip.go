package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// UpdateTripInput names a trip and the fields to change.
type UpdateTripInput struct {
	TripID    string  `json:"trip_id" jsonschema:"The trip's id, from list_trips."`
	Title     *string `json:"title,omitempty" jsonschema:"A new name, on one line."`
	StartDate *string `json:"start_date,omitempty" jsonschema:"A new first day, as YYYY-MM-DD."`
	EndDate   *string `json:"end_date,omitempty" jsonschema:"A new last day, as YYYY-MM-DD."`
	Notes     *string `json:"notes,omitempty" jsonschema:"Text that replaces the trip's notes."`
}

// UpdateTripContract describes UpdateTrip.
var UpdateTripContract = capability.DefineContract[UpdateTripInput, trips.Trip]("update_trip", capability.Spec{
	Description: "Change a trip's title, dates or notes. A field left out keeps its value, and an empty string clears it.",
	Permission:  trips.PermissionWrite,
	Destructive: false,
})

// UpdateTrip changes a trip's own fields.
func UpdateTrip(service *trips.Service) capability.Capability[trips.Viewer, UpdateTripInput, trips.Trip] {
	return capability.Implement(UpdateTripContract,
		func(ctx context.Context, viewer trips.Viewer, in UpdateTripInput) (trips.Trip, error) {
			return service.Update(ctx, viewer, in.TripID, trips.TripFields{
				Title: in.Title, StartDate: in.StartDate, EndDate: in.EndDate, Notes: in.Notes,
			})
		})
}

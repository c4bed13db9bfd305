package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// CreateTripInput describes a new trip.
type CreateTripInput struct {
	Title     string `json:"title" jsonschema:"A name for the trip, on one line."`
	StartDate string `json:"start_date,omitempty" jsonschema:"The first day, as YYYY-MM-DD."`
	EndDate   string `json:"end_date,omitempty" jsonschema:"The last day, as YYYY-MM-DD."`
	Notes     string `json:"notes,omitempty" jsonschema:"Free text about the trip."`
}

// CreateTripContract describes CreateTrip.
var CreateTripContract = capability.DefineContract[CreateTripInput, trips.Trip]("create_trip", capability.Spec{
	Description: "Create a trip that the user owns. It starts with no items.",
	Permission:  trips.PermissionWrite,
	Destructive: false,
})

// CreateTrip creates a trip for the viewer.
func CreateTrip(service *trips.Service) capability.Capability[trips.Viewer, CreateTripInput, trips.Trip] {
	return capability.Implement(CreateTripContract,
		func(ctx context.Context, viewer trips.Viewer, in CreateTripInput) (trips.Trip, error) {
			return service.Create(ctx, viewer, trips.TripFields{
				Title: &in.Title, StartDate: &in.StartDate, EndDate: &in.EndDate, Notes: &in.Notes,
			})
		})
}

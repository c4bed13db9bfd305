package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// ListTripsInput chooses a page.
type ListTripsInput struct {
	Page int `json:"page,omitempty" jsonschema:"The page to return, from next_page. The first by default."`
}

// ListTripsContract describes ListTrips.
var ListTripsContract = capability.DefineContract[ListTripsInput, trips.TripPage]("list_trips", capability.Spec{
	Description: "List the trips that the user owns or that are shared with them, latest start date first, a page at a time.",
	Permission:  trips.PermissionRead,
	ReadOnly:    true,
})

// ListTrips lists the viewer's trips.
func ListTrips(service *trips.Service) capability.Capability[trips.Viewer, ListTripsInput, trips.TripPage] {
	return capability.Implement(ListTripsContract,
		func(ctx context.Context, viewer trips.Viewer, in ListTripsInput) (trips.TripPage, error) {
			return service.List(ctx, viewer, in.Page)
		})
}

package api

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/usecase"
)

// TripView leaves out the shares: an agent has no use for other people's ids.
type TripView struct {
	Trip  trips.Trip   `json:"trip"`
	Items []trips.Item `json:"items"`
}

// ShowTrip is the handler of that contract, on every surface.
func ShowTrip(service *trips.Service) func(context.Context, capability.Caller[trips.Viewer], usecase.ShowTripInput) (TripView, error) {
	show := usecase.ShowTrip(service)
	return func(ctx context.Context, caller capability.Caller[trips.Viewer], in usecase.ShowTripInput) (TripView, error) {
		plan, err := show.Run(ctx, caller, in)
		return TripView{Trip: plan.Trip, Items: plan.Items}, err
	}
}

package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// CostSummaryInput names a trip.
type CostSummaryInput struct {
	TripID string `json:"trip_id" jsonschema:"The trip's id, from list_trips."`
}

// CostSummaryContract describes CostSummary.
var CostSummaryContract = capability.DefineContract[CostSummaryInput, trips.CostSummary]("cost_summary", capability.Spec{
	Description: "Add up what a trip costs, by currency and by kind of item. Currencies are not converted.",
	Permission:  trips.PermissionRead,
	ReadOnly:    true,
})

// CostSummary adds up a trip.
func CostSummary(service *trips.Service) capability.Capability[trips.Viewer, CostSummaryInput, trips.CostSummary] {
	return capability.Implement(CostSummaryContract,
		func(ctx context.Context, viewer trips.Viewer, in CostSummaryInput) (trips.CostSummary, error) {
			return service.Costs(ctx, viewer, in.TripID)
		})
}

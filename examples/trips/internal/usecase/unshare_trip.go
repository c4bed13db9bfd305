package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// UnshareTripInput names a trip and a user.
type UnshareTripInput struct {
	TripID string `json:"trip_id"`
	UserID string `json:"user_id"`
}

// UnshareTripContract describes UnshareTrip. No tool is built from it.
var UnshareTripContract = capability.DefineContract[UnshareTripInput, struct{}]("unshare_trip", capability.Spec{
	Description:   "End another user's access to a trip that the user owns.",
	Permission:    trips.PermissionShare,
	Destructive:   true,
	NeedsApproval: true,
})

// UnshareTrip takes a user's role on a trip away.
func UnshareTrip(service *trips.Service) capability.Capability[trips.Viewer, UnshareTripInput, struct{}] {
	return capability.Implement(UnshareTripContract,
		func(ctx context.Context, viewer trips.Viewer, in UnshareTripInput) (struct{}, error) {
			return struct{}{}, service.Unshare(ctx, viewer, in.TripID, in.UserID)
		})
}

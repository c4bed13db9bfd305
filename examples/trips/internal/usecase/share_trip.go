package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// ShareTripInput names a trip, a user and the role to give them.
type ShareTripInput struct {
	TripID string     `json:"trip_id"`
	UserID string     `json:"user_id"`
	Role   trips.Role `json:"role"`
}

// ShareTripContract describes ShareTrip. No tool is built from it, so only the web page shares.
var ShareTripContract = capability.DefineContract[ShareTripInput, struct{}]("share_trip", capability.Spec{
	Description:   "Let another user read or edit a trip that the user owns.",
	Permission:    trips.PermissionShare,
	Destructive:   false,
	NeedsApproval: true,
})

// ShareTrip gives a user a role on a trip.
func ShareTrip(service *trips.Service) capability.Capability[trips.Viewer, ShareTripInput, struct{}] {
	return capability.Implement(ShareTripContract,
		func(ctx context.Context, viewer trips.Viewer, in ShareTripInput) (struct{}, error) {
			return struct{}{}, service.Share(ctx, viewer, in.TripID, trips.Share{UserID: in.UserID, Role: in.Role})
		})
}

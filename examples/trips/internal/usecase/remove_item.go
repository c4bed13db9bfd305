package usecase

import (
	"context"
	"fmt"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// RemoveItemInput names an item.
type RemoveItemInput struct {
	TripID string `json:"trip_id" jsonschema:"The trip's id, from list_trips."`
	ItemID string `json:"item_id" jsonschema:"The item's id, from show_trip."`
	Title  string `json:"title" jsonschema:"The item's exact title, which the user sees when asked to approve."`
}

// RemoveItemContract describes RemoveItem.
var RemoveItemContract = capability.DefineContract[RemoveItemInput, trips.Item]("remove_item", capability.Spec{
	Description:   "Remove one item from a trip for good, and return what it held. The user is asked to approve.",
	Permission:    trips.PermissionWrite,
	Destructive:   true,
	NeedsApproval: true,
})

// RemoveItem deletes an item.
func RemoveItem(service *trips.Service) capability.Capability[trips.Viewer, RemoveItemInput, trips.Item] {
	return capability.Implement(RemoveItemContract,
		func(ctx context.Context, viewer trips.Viewer, in RemoveItemInput) (trips.Item, error) {
			return service.RemoveItem(ctx, viewer, in.TripID, in.ItemID, in.Title)
		}).WithPreview(
		func(ctx context.Context, viewer trips.Viewer, in RemoveItemInput) (string, error) {
			trip, item, err := service.Removable(ctx, viewer, in.TripID, in.ItemID, in.Title)
			return fmt.Sprintf("Remove %q (%s) from the trip %q, for good.", item.Title, item.Kind, trip.Title), err
		})
}

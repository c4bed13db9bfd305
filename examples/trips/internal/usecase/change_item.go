package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// ChangeItemInput names an item and the fields to change.
type ChangeItemInput struct {
	TripID   string  `json:"trip_id" jsonschema:"The trip's id, from list_trips."`
	ItemID   string  `json:"item_id" jsonschema:"The item's id, from show_trip."`
	Kind     *string `json:"kind,omitempty" jsonschema:"A new kind: travel, stay, food, activity or other."`
	Title    *string `json:"title,omitempty" jsonschema:"A new name, on one line."`
	Date     *string `json:"date,omitempty" jsonschema:"A new day, as YYYY-MM-DD."`
	Place    *string `json:"place,omitempty" jsonschema:"A new place name or address, on one line."`
	Cost     *string `json:"cost,omitempty" jsonschema:"A new price in whole currency units, written like 1200 or 12.50."`
	Currency *string `json:"currency,omitempty" jsonschema:"A new three-letter currency code such as EUR."`
	Notes    *string `json:"notes,omitempty" jsonschema:"Text that replaces the item's notes."`
}

// ChangeItemContract describes ChangeItem.
var ChangeItemContract = capability.DefineContract[ChangeItemInput, trips.Item]("change_item", capability.Spec{
	Description: "Change one item of a trip. A field left out keeps its value, and an empty string clears it.",
	Permission:  trips.PermissionWrite,
	Destructive: false,
})

// ChangeItem changes an item.
func ChangeItem(service *trips.Service) capability.Capability[trips.Viewer, ChangeItemInput, trips.Item] {
	return capability.Implement(ChangeItemContract,
		func(ctx context.Context, viewer trips.Viewer, in ChangeItemInput) (trips.Item, error) {
			return service.ChangeItem(ctx, viewer, in.TripID, in.ItemID, trips.ItemFields{
				Kind: in.Kind, Title: in.Title, Date: in.Date, Place: in.Place,
				Cost: in.Cost, Currency: in.Currency, Notes: in.Notes,
			})
		})
}

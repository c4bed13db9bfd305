package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// AddItemInput names a trip and describes a new item.
type AddItemInput struct {
	TripID   string `json:"trip_id" jsonschema:"The trip's id, from list_trips."`
	Kind     string `json:"kind" jsonschema:"One of travel, stay, food, activity or other."`
	Title    string `json:"title" jsonschema:"A name for the item, on one line."`
	Date     string `json:"date,omitempty" jsonschema:"Its day, as YYYY-MM-DD."`
	Place    string `json:"place,omitempty" jsonschema:"A place name or address, on one line."`
	Cost     string `json:"cost,omitempty" jsonschema:"The price in whole currency units, written like 1200 or 12.50. Needs a currency."`
	Currency string `json:"currency,omitempty" jsonschema:"A three-letter currency code such as EUR."`
	Notes    string `json:"notes,omitempty" jsonschema:"Free text about the item."`
}

// AddItemContract describes AddItem.
var AddItemContract = capability.DefineContract[AddItemInput, trips.Item]("add_item", capability.Spec{
	Description: "Add an item to a trip, such as a train, a hotel or a dinner. This plans it and books nothing.",
	Permission:  trips.PermissionWrite,
	Destructive: false,
})

// AddItem adds an item to a trip.
func AddItem(service *trips.Service) capability.Capability[trips.Viewer, AddItemInput, trips.Item] {
	return capability.Implement(AddItemContract,
		func(ctx context.Context, viewer trips.Viewer, in AddItemInput) (trips.Item, error) {
			return service.AddItem(ctx, viewer, in.TripID, trips.ItemFields{
				Kind: &in.Kind, Title: &in.Title, Date: &in.Date, Place: &in.Place,
				Cost: &in.Cost, Currency: &in.Currency, Notes: &in.Notes,
			})
		})
}

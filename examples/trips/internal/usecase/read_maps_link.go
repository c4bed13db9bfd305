package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/maplink"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// ReadMapsLinkInput holds a link.
type ReadMapsLinkInput struct {
	Link string `json:"link" jsonschema:"A full link to a place on Google Maps, Apple Maps or OpenStreetMap, or a geo: URI."`
}

// ReadMapsLinkContract describes ReadMapsLink.
var ReadMapsLinkContract = capability.DefineContract[ReadMapsLinkInput, maplink.Place]("read_maps_link", capability.Spec{
	Description: "Read the name and position of a place out of a maps link. The link is not opened, so short links do not work.",
	Permission:  maplink.PermissionRead,
	ReadOnly:    true,
})

// ReadMapsLink parses a link. It touches no user's data, so it has no use for the viewer.
func ReadMapsLink() capability.Capability[trips.Viewer, ReadMapsLinkInput, maplink.Place] {
	return capability.Implement(ReadMapsLinkContract,
		func(_ context.Context, _ trips.Viewer, in ReadMapsLinkInput) (maplink.Place, error) {
			return maplink.Parse(in.Link)
		})
}

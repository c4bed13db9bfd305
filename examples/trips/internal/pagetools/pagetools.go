// Package pagetools is the adapter for an agent in the user's browser.
package pagetools

import (
	"net/http"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/api"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/usecase"
	"github.com/mcplint/mcplint/webmcp"
)

// NewHandler serves the tools and their script below webmcp.DefaultPath, to the user that session names.
func NewHandler(service *trips.Service, session func(*http.Request) (capability.Claims, error)) (http.Handler, error) {
	remove := usecase.RemoveItem(service)
	return webmcp.NewHandler(webmcp.Config[trips.Viewer]{
		Name:     api.Name,
		Version:  api.Version,
		Session:  session,
		Caller:   api.Caller(webmcp.DialogApproval),
		MapError: api.MapError,
	},
		webmcp.ToTool(usecase.ListTripsContract, webmcp.Options{Title: "List trips"}, usecase.ListTrips(service).Run),
		webmcp.ToTool(usecase.CreateTripContract, webmcp.Options{Title: "Create a trip"}, usecase.CreateTrip(service).Run),
		webmcp.ToTool(usecase.ShowTripContract, webmcp.Options{Title: "Show a trip"}, api.ShowTrip(service)),
		webmcp.ToTool(usecase.UpdateTripContract, webmcp.Options{Title: "Update a trip"}, usecase.UpdateTrip(service).Run),
		webmcp.ToTool(usecase.CostSummaryContract, webmcp.Options{Title: "Add up a trip's costs"}, usecase.CostSummary(service).Run),
		webmcp.ToTool(usecase.AddItemContract, webmcp.Options{Title: "Add an item"}, usecase.AddItem(service).Run),
		webmcp.ToTool(usecase.ChangeItemContract, webmcp.Options{Title: "Change an item"}, usecase.ChangeItem(service).Run),
		webmcp.ToTool(remove.Contract(), webmcp.Options{Title: "Remove an item"}, remove.Run),
		webmcp.ToTool(usecase.ReadMapsLinkContract, webmcp.Options{Title: "Read a maps link"}, usecase.ReadMapsLink().Run),
	)
}

// Package restapi is the adapter for programs that speak REST.
package restapi

import (
	"context"
	"net/http"

	"github.com/mcplint/mcplint/examples/trips/internal/api"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/usecase"
	"github.com/mcplint/mcplint/restadapter"
)

// Path is that below which the API is served.
const Path = "/api"

// NewHandler serves the API at baseURL + Path, to holders of the issuer's access tokens for that URL.
func NewHandler(ctx context.Context, service *trips.Service, baseURL, issuer string) (http.Handler, error) {
	remove := usecase.RemoveItem(service)
	return restadapter.NewHandler(restadapter.Config[trips.Viewer]{
		Name:     api.Name,
		Version:  api.Version,
		Resource: baseURL + Path,
		Issuer:   issuer,
		Verify:   restadapter.JWTVerifier(ctx, restadapter.JWTOptions{Issuer: issuer}),
		Caller:   api.Caller(restadapter.ConfirmApproval),
		Scopes:   api.Scopes,
		MapError: api.MapError,
	},
		restadapter.ToRoute(usecase.ListTripsContract, at("GET", "/trips"), usecase.ListTrips(service).Run),
		restadapter.ToRoute(usecase.CreateTripContract, at("POST", "/trips"), usecase.CreateTrip(service).Run),
		restadapter.ToRoute(usecase.ShowTripContract, at("GET", "/trips/{trip_id}"), api.ShowTrip(service)),
		restadapter.ToRoute(usecase.UpdateTripContract, at("PATCH", "/trips/{trip_id}"), usecase.UpdateTrip(service).Run),
		restadapter.ToRoute(usecase.CostSummaryContract, at("GET", "/trips/{trip_id}/costs"), usecase.CostSummary(service).Run),
		restadapter.ToRoute(usecase.AddItemContract, at("POST", "/trips/{trip_id}/items"), usecase.AddItem(service).Run),
		restadapter.ToRoute(usecase.ChangeItemContract, at("PATCH", "/trips/{trip_id}/items/{item_id}"), usecase.ChangeItem(service).Run),
		restadapter.ToRoute(remove.Contract(), at("DELETE", "/trips/{trip_id}/items/{item_id}"), remove.Run),
		restadapter.ToRoute(usecase.ReadMapsLinkContract, at("GET", "/place"), usecase.ReadMapsLink().Run),
	)
}

func at(method, path string) restadapter.Options {
	return restadapter.Options{Method: method, Path: path}
}

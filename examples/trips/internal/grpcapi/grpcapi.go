// Package grpcapi is the adapter for programs that speak gRPC.
package grpcapi

import (
	"context"
	"net/http"

	"github.com/mcplint/mcplint/examples/trips/internal/api"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/usecase"
	"github.com/mcplint/mcplint/grpcadapter"
)

// Path ends the audience of its tokens. The methods are served at the root.
const Path = "/grpc"

// NewHandler serves the methods to holders of the issuer's access tokens for baseURL + Path.
func NewHandler(ctx context.Context, service *trips.Service, baseURL, issuer string) (http.Handler, error) {
	return grpcadapter.NewHandler(grpcadapter.Config[trips.Viewer]{
		Name:     api.Name,
		Version:  api.Version,
		Resource: baseURL + Path,
		Issuer:   issuer,
		Verify:   grpcadapter.JWTVerifier(ctx, grpcadapter.JWTOptions{Issuer: issuer}),
		Caller:   api.Caller(grpcadapter.ConfirmApproval),
		Scopes:   api.Scopes,
		MapError: api.MapError,
	}, methods(service)...)
}

// Proto returns the .proto file of the service.
func Proto() (string, error) {
	return grpcadapter.Proto(grpcadapter.Config[trips.Viewer]{Name: api.Name, Version: api.Version}, methods(nil)...)
}

func methods(service *trips.Service) []grpcadapter.Method[trips.Viewer] {
	remove := usecase.RemoveItem(service)
	return []grpcadapter.Method[trips.Viewer]{
		grpcadapter.ToMethod(usecase.ListTripsContract, grpcadapter.Options{}, usecase.ListTrips(service).Run),
		grpcadapter.ToMethod(usecase.CreateTripContract, grpcadapter.Options{}, usecase.CreateTrip(service).Run),
		grpcadapter.ToMethod(usecase.ShowTripContract, grpcadapter.Options{}, api.ShowTrip(service)),
		grpcadapter.ToMethod(usecase.UpdateTripContract, grpcadapter.Options{}, usecase.UpdateTrip(service).Run),
		grpcadapter.ToMethod(usecase.CostSummaryContract, grpcadapter.Options{}, usecase.CostSummary(service).Run),
		grpcadapter.ToMethod(usecase.AddItemContract, grpcadapter.Options{}, usecase.AddItem(service).Run),
		grpcadapter.ToMethod(usecase.ChangeItemContract, grpcadapter.Options{}, usecase.ChangeItem(service).Run),
		grpcadapter.ToMethod(remove.Contract(), grpcadapter.Options{}, remove.Run),
		grpcadapter.ToMethod(usecase.ReadMapsLinkContract, grpcadapter.Options{}, usecase.ReadMapsLink().Run),
	}
}

package usecase

import (
	"context"
	"time"

	"github.com/mcplint/mcplint/capability"

	"example.com/libraries/viewerflow/pgx/internal/account"
	"example.com/libraries/viewerflow/pgx/internal/db"
	"example.com/libraries/viewerflow/pgx/internal/fleet"
)

type ListVehiclesInput struct{}

var ListVehiclesContract = capability.DefineContract[ListVehiclesInput, []db.Vehicle]("list_vehicles", capability.Spec{
	Description: "List the organisation's vehicles.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func ListVehicles(svc *fleet.Service) capability.Capability[account.Viewer, ListVehiclesInput, []db.Vehicle] {
	return capability.Implement(ListVehiclesContract,
		func(ctx context.Context, viewer account.Viewer, _ ListVehiclesInput) ([]db.Vehicle, error) {
			return svc.Vehicles(ctx, viewer)
		})
}

type ShowVehicleInput struct {
	VehicleID string `json:"vehicle_id"`
}

var ShowVehicleContract = capability.DefineContract[ShowVehicleInput, db.Vehicle]("show_vehicle", capability.Spec{
	Description: "Show one vehicle.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func ShowVehicle(svc *fleet.Service) capability.Capability[account.Viewer, ShowVehicleInput, db.Vehicle] {
	return capability.Implement(ShowVehicleContract,
		func(ctx context.Context, viewer account.Viewer, in ShowVehicleInput) (db.Vehicle, error) {
			return svc.Vehicle(ctx, viewer, in.VehicleID)
		})
}

type SearchVehiclesInput struct {
	Text string `json:"text"`
}

var SearchVehiclesContract = capability.DefineContract[SearchVehiclesInput, []db.Vehicle]("search_vehicles", capability.Spec{
	Description: "Find vehicles by plate or VIN.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func SearchVehicles(svc *fleet.Service) capability.Capability[account.Viewer, SearchVehiclesInput, []db.Vehicle] {
	return capability.Implement(SearchVehiclesContract,
		func(ctx context.Context, viewer account.Viewer, in SearchVehiclesInput) ([]db.Vehicle, error) {
			return svc.SearchVehicles(ctx, viewer, in.Text)
		})
}

type SearchDriversInput struct {
	Text string `json:"text"`
}

var SearchDriversContract = capability.DefineContract[SearchDriversInput, []db.Driver]("search_drivers", capability.Spec{
	Description: "Find drivers by name or phone number.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func SearchDrivers(svc *fleet.Service) capability.Capability[account.Viewer, SearchDriversInput, []db.Driver] {
	return capability.Implement(SearchDriversContract,
		func(ctx context.Context, viewer account.Viewer, in SearchDriversInput) ([]db.Driver, error) {
			return svc.SearchDrivers(ctx, viewer, in.Text)
		})
}

type ShowDriverInput struct {
	DriverID string `json:"driver_id"`
}

var ShowDriverContract = capability.DefineContract[ShowDriverInput, db.Driver]("show_driver", capability.Spec{
	Description: "Show one driver, with the licence number.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func ShowDriver(svc *fleet.Service) capability.Capability[account.Viewer, ShowDriverInput, db.Driver] {
	return capability.Implement(ShowDriverContract,
		func(ctx context.Context, viewer account.Viewer, in ShowDriverInput) (db.Driver, error) {
			return svc.Driver(ctx, viewer, in.DriverID)
		})
}

type ListDepotsInput struct{}

var ListDepotsContract = capability.DefineContract[ListDepotsInput, []fleet.Depot]("list_depots", capability.Spec{
	Description: "List the organisation's depots.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func ListDepots(svc *fleet.Service) capability.Capability[account.Viewer, ListDepotsInput, []fleet.Depot] {
	return capability.Implement(ListDepotsContract,
		func(ctx context.Context, viewer account.Viewer, _ ListDepotsInput) ([]fleet.Depot, error) {
			return svc.Depots(ctx, viewer)
		})
}

type FindDepotInput struct {
	Code string `json:"code"`
}

var FindDepotContract = capability.DefineContract[FindDepotInput, fleet.Depot]("find_depot", capability.Spec{
	Description: "Show the depot with a code, such as HQ.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func FindDepot(svc *fleet.Service) capability.Capability[account.Viewer, FindDepotInput, fleet.Depot] {
	return capability.Implement(FindDepotContract,
		func(ctx context.Context, viewer account.Viewer, in FindDepotInput) (fleet.Depot, error) {
			return svc.DepotByCode(ctx, viewer, in.Code)
		})
}

type ListTripsInput struct {
	VehicleID string `json:"vehicle_id,omitempty"`
}

var ListTripsContract = capability.DefineContract[ListTripsInput, []fleet.Trip]("list_trips", capability.Spec{
	Description: "List recent trips, of one vehicle or of all.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func ListTrips(svc *fleet.Service) capability.Capability[account.Viewer, ListTripsInput, []fleet.Trip] {
	return capability.Implement(ListTripsContract,
		func(ctx context.Context, viewer account.Viewer, in ListTripsInput) ([]fleet.Trip, error) {
			return svc.Trips(ctx, viewer, in.VehicleID)
		})
}

type PurgeTripsInput struct {
	Days int `json:"days"`
}

var PurgeTripsContract = capability.DefineContract[PurgeTripsInput, int64]("purge_trips", capability.Spec{
	Description:   "Delete trips that are older than a number of days.",
	Permission:    account.FleetWrite,
	Destructive:   true,
	NeedsApproval: true,
})

func PurgeTrips(svc *fleet.Service) capability.Capability[account.Viewer, PurgeTripsInput, int64] {
	return capability.Implement(PurgeTripsContract,
		func(ctx context.Context, viewer account.Viewer, in PurgeTripsInput) (int64, error) {
			return svc.PurgeTrips(ctx, viewer, in.Days)
		})
}

type RecordOdometerInput struct {
	Plate string `json:"plate"`
	Km    int64  `json:"km"`
}

var RecordOdometerContract = capability.DefineContract[RecordOdometerInput, Done]("record_odometer", capability.Spec{
	Description: "Record a vehicle's mileage.",
	Permission:  account.FleetWrite,
	Destructive: false,
})

func RecordOdometer(svc *fleet.Service) capability.Capability[account.Viewer, RecordOdometerInput, Done] {
	return capability.Implement(RecordOdometerContract,
		func(ctx context.Context, viewer account.Viewer, in RecordOdometerInput) (Done, error) {
			return Done{}, svc.RecordOdometer(ctx, viewer, in.Plate, in.Km)
		})
}

type DeleteDocumentInput struct {
	DocumentID string `json:"document_id"`
}

var DeleteDocumentContract = capability.DefineContract[DeleteDocumentInput, Done]("delete_document", capability.Spec{
	Description:   "Delete a permit or an insurance paper.",
	Permission:    account.FleetWrite,
	Destructive:   true,
	NeedsApproval: true,
})

func DeleteDocument(svc *fleet.Service) capability.Capability[account.Viewer, DeleteDocumentInput, Done] {
	return capability.Implement(DeleteDocumentContract,
		func(ctx context.Context, viewer account.Viewer, in DeleteDocumentInput) (Done, error) {
			return Done{}, svc.DeleteDocument(ctx, viewer, in.DocumentID)
		})
}

type RenewDocumentInput struct {
	DocumentID string `json:"document_id"`
	Until      string `json:"until"`
}

var RenewDocumentContract = capability.DefineContract[RenewDocumentInput, Done]("renew_document", capability.Spec{
	Description: "Set a document's new expiry date, as YYYY-MM-DD.",
	Permission:  account.FleetWrite,
	Destructive: false,
})

func RenewDocument(svc *fleet.Service) capability.Capability[account.Viewer, RenewDocumentInput, Done] {
	return capability.Implement(RenewDocumentContract,
		func(ctx context.Context, viewer account.Viewer, in RenewDocumentInput) (Done, error) {
			until, err := time.Parse(time.DateOnly, in.Until)
			if err != nil {
				return Done{}, account.ErrInvalid
			}
			return Done{}, svc.RenewDocument(ctx, viewer, in.DocumentID, until)
		})
}

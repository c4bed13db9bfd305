// Package fleet holds vehicles, drivers, depots, trips and papers.
package fleet

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/libraries/viewerflow/pgx/internal/account"
	"example.com/libraries/viewerflow/pgx/internal/db"
)

type Service struct {
	pool *pgxpool.Pool
	q    *db.Queries

	mu         sync.Mutex
	depotLists map[string][]Depot
	depots     map[string]Depot
}

func New(pool *pgxpool.Pool) *Service {
	return &Service{pool: pool, q: db.New(pool), depotLists: map[string][]Depot{}, depots: map[string]Depot{}}
}

func (s *Service) Vehicles(ctx context.Context, viewer account.Viewer) ([]db.Vehicle, error) {
	return s.q.ListVehicles(ctx, viewer.OrgID)
}

func (s *Service) Vehicle(ctx context.Context, viewer account.Viewer, id string) (db.Vehicle, error) {
	vehicle, err := s.q.GetVehicle(ctx, id)
	if err != nil {
		return db.Vehicle{}, account.Missing(err)
	}
	if vehicle.OrgID != viewer.OrgID {
		return db.Vehicle{}, account.ErrNotFound
	}
	return vehicle, nil
}

func (s *Service) SearchVehicles(ctx context.Context, viewer account.Viewer, text string) ([]db.Vehicle, error) {
	return s.q.SearchVehicles(ctx, db.SearchVehiclesParams{OrgID: viewer.OrgID, Pattern: "%" + text + "%"}) // want `tenant-filter: .*use-case "search_vehicles"`
}

func (s *Service) SearchDrivers(ctx context.Context, viewer account.Viewer, text string) ([]db.Driver, error) {
	drivers, err := s.q.SearchDrivers(ctx, db.SearchDriversParams{OrgID: viewer.OrgID, Pattern: "%" + text + "%"})
	for i := range drivers {
		drivers[i].LicenceNo = ""
	}
	return drivers, err
}

func (s *Service) Driver(ctx context.Context, viewer account.Viewer, id string) (db.Driver, error) {
	if viewer.Role == account.RoleDriver {
		return db.Driver{}, account.ErrNotAllowed
	}
	driver, err := s.q.GetDriver(ctx, id) // want `tenant-filter: .*use-case "show_driver"`
	return driver, account.Missing(err)
}

package fleet

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"

	"example.com/libraries/viewerflow/pgx/internal/account"
)

type Trip struct {
	ID          string    `json:"id"`
	VehicleID   string    `json:"vehicle_id"`
	Destination string    `json:"destination"`
	StartedAt   time.Time `json:"started_at"`
}

func (s *Service) Trips(ctx context.Context, viewer account.Viewer, vehicleID string) ([]Trip, error) {
	query := `SELECT id, vehicle_id, destination, started_at FROM trips WHERE org_id = @org`
	args := pgx.NamedArgs{"org": viewer.OrgID}
	if vehicleID != "" {
		query += ` AND vehicle_id = @vehicle`
		args["vehicle"] = vehicleID
	}
	rows, err := s.pool.Query(ctx, query+` ORDER BY started_at DESC LIMIT 200`, args)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Trip])
}

func (s *Service) PurgeTrips(ctx context.Context, viewer account.Viewer, days int) (int64, error) {
	if viewer.Role != account.RoleAdmin {
		return 0, account.ErrNotAllowed
	}
	if days < 90 {
		return 0, account.ErrInvalid
	}
	tag, err := s.pool.Exec(ctx, `DELETE FROM trips WHERE started_at < $1`, time.Now().AddDate(0, 0, -days)) // want `tenant-filter: .*use-case "purge_trips"`
	if err != nil {
		return 0, err
	}
	slog.InfoContext(ctx, "trips purged", "org", viewer.OrgID, "rows", tag.RowsAffected())
	return tag.RowsAffected(), nil
}

func (s *Service) inOrg(ctx context.Context, orgID string, fn func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT set_config('app.org_id', $1, true)`, orgID); err != nil {
			return err
		}
		return fn(tx)
	})
}

func (s *Service) RecordOdometer(ctx context.Context, viewer account.Viewer, plate string, km int64) error {
	return s.inOrg(ctx, viewer.OrgID, func(tx pgx.Tx) error {
		tag, err := tx.Exec(ctx, `UPDATE odometer_readings SET km = $2 WHERE plate = $1`, plate, km)
		if err == nil && tag.RowsAffected() == 0 {
			return account.ErrNotFound
		}
		return err
	})
}

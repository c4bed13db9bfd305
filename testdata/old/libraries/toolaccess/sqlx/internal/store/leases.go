package store

import (
	"context"
	"time"

	sq "github.com/Masterminds/squirrel"
)

func (s *Store) Lease(ctx context.Context, id int64) (Lease, error) {
	var l Lease
	err := s.db.GetContext(ctx, &l, `SELECT * FROM leases WHERE id = $1`, id)
	return l, translate(err)
}

func (s *Store) Leases(ctx context.Context, agencyID int64, status string) ([]Lease, error) {
	var out []Lease
	err := s.db.SelectContext(ctx, &out, `SELECT * FROM leases WHERE agency_id = $1 AND status = $2 ORDER BY ends_on`, agencyID, status)
	return out, err
}

func (s *Store) LeasesEndingBefore(ctx context.Context, agencyID int64, day time.Time) ([]Lease, error) {
	q := psql.Select("*").From("leases").Where(sq.Eq{"status": "active"}).OrderBy("ends_on") // want `tenant-filter: .*tool "expiring_leases"`
	q.Where(sq.Eq{"agency_id": agencyID})
	if !day.IsZero() {
		q = q.Where(sq.Lt{"ends_on": day})
	}
	query, args, err := q.ToSql()
	if err != nil {
		return nil, err
	}
	var out []Lease
	err = s.db.SelectContext(ctx, &out, query, args...)
	return out, err
}

func (s *Store) TerminateLease(ctx context.Context, agencyID, id int64) error {
	return affected(s.db.ExecContext(ctx,
		`UPDATE leases SET status = 'terminated', ends_on = current_date WHERE agency_id = $1 AND id = $2`, agencyID, id))
}

func (s *Store) AddCharge(ctx context.Context, agencyID, leaseID int64, memo string, cents int64) error {
	tx, err := s.db.BeginTxx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()

	var status string
	if err := tx.GetContext(ctx, &status, `SELECT status FROM leases WHERE id = $1 AND agency_id = $2 FOR UPDATE`, leaseID, agencyID); err != nil {
		return translate(err)
	}
	if status != "active" {
		return ErrNotFound
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO lease_charges (lease_id, memo, amount_cents) VALUES ($1, $2, $3)`, leaseID, memo, cents); err != nil {
		return err
	}
	return tx.Commit()
}

func (s *Store) Applicants(ctx context.Context, agencyID int64) ([]Applicant, error) {
	var out []Applicant
	err := s.db.SelectContext(ctx, &out, `SELECT * FROM applicants WHERE agency_id = $1 ORDER BY id DESC`, agencyID)
	return out, err
}

func (s *Store) Applicant(ctx context.Context, agencyID, id int64) (Applicant, error) {
	var a Applicant
	err := s.db.GetContext(ctx, &a, `SELECT * FROM applicants WHERE agency_id = $1 AND id = $2`, agencyID, id)
	return a, translate(err)
}

func (s *Store) SearchApplicants(ctx context.Context, agencyID int64, term string) ([]Applicant, error) {
	const query = `
		SELECT * FROM applicants
		WHERE agency_id = $1
		  AND name ILIKE $2 OR email ILIKE $2
		ORDER BY name LIMIT 50`
	var out []Applicant
	err := s.db.SelectContext(ctx, &out, query, agencyID, "%"+term+"%") // want `tenant-filter: .*tool "search_applicants"`
	return out, err
}

func (s *Store) SetApplicantStatus(ctx context.Context, id int64, status string) error {
	return affected(s.db.ExecContext(ctx, `UPDATE applicants SET status = $2 WHERE id = $1`, id, status))
}

package store

import (
	"context"

	sq "github.com/Masterminds/squirrel"

	"example.com/libraries/toolaccess/sqlx/internal/auth"
)

func (s *Store) Properties(ctx context.Context, agencyID int64) ([]Property, error) {
	var out []Property
	err := s.db.SelectContext(ctx, &out, `SELECT * FROM properties WHERE agency_id = $1 AND NOT archived ORDER BY name`, agencyID)
	return out, err
}

func (s *Store) Property(ctx context.Context, id int64) (Property, error) {
	var p Property
	err := s.db.GetContext(ctx, &p, `SELECT * FROM properties WHERE id = $1`, id)
	return p, translate(err)
}

func (s *Store) PropertiesByAddress(ctx context.Context, who auth.Principal, address string) ([]Property, error) {
	q := psql.Select("*").From("properties").Where(sq.ILike{"address": "%" + address + "%"}).Limit(50)
	if !who.Superadmin {
		q = q.Where(sq.Eq{"agency_id": who.AgencyID})
	}
	query, args, err := q.ToSql()
	if err != nil {
		return nil, err
	}
	var out []Property
	err = s.db.SelectContext(ctx, &out, query, args...)
	return out, err
}

func (s *Store) ArchiveProperty(ctx context.Context, agencyID, id int64) error {
	return affected(s.db.ExecContext(ctx, `UPDATE properties SET archived = TRUE WHERE id = $1 AND agency_id = $2`, id, agencyID))
}

func (s *Store) Unit(ctx context.Context, id int64) (Unit, error) {
	var u Unit
	err := s.db.GetContext(ctx, &u, `SELECT * FROM units WHERE id = $1`, id)
	return u, translate(err)
}

func (s *Store) Units(ctx context.Context, propertyID int64) ([]Unit, error) {
	var out []Unit
	err := s.db.SelectContext(ctx, &out, `SELECT * FROM units WHERE property_id = $1 ORDER BY label`, propertyID)
	return out, err
}

func (s *Store) InsertUnit(ctx context.Context, u Unit) error {
	_, err := s.db.NamedExecContext(ctx, // want `unchecked-record: .*tool "add_unit"`
		`INSERT INTO units (property_id, label, bedrooms) VALUES (:property_id, :label, :bedrooms)`, u)
	return err
}

package store

import (
	"context"

	sq "github.com/Masterminds/squirrel"
)

func (s *Store) Inspection(ctx context.Context, agencyID, id int64) (Inspection, error) {
	var in Inspection
	err := s.db.GetContext(ctx, &in, `SELECT * FROM inspections WHERE id = $1 AND agency_id = $2`, id, agencyID)
	return in, translate(err)
}

func (s *Store) InspectionItems(ctx context.Context, inspectionID int64) ([]InspectionItem, error) {
	var out []InspectionItem
	err := s.db.SelectContext(ctx, &out, `SELECT * FROM inspection_items WHERE inspection_id = $1`, inspectionID)
	return out, err
}

func (s *Store) GradeItem(ctx context.Context, itemID int64, grade string) error {
	query, args, err := psql.Update("inspection_items").Set("grade", grade).Where(sq.Eq{"id": itemID}).ToSql() // want `tenant-filter: .*tool "grade_inspection_item"`
	if err != nil {
		return err
	}
	return affected(s.db.ExecContext(ctx, query, args...))
}

func (s *Store) DeleteItem(ctx context.Context, agencyID, itemID int64) error {
	return affected(s.db.ExecContext(ctx, `
		DELETE FROM inspection_items
		WHERE id = $1 AND inspection_id IN (SELECT id FROM inspections WHERE agency_id = $2)`, itemID, agencyID))
}

func (s *Store) AssignInspection(ctx context.Context, agencyID, id, userID int64) error {
	query, args, err := psql.Update("inspections").Set("assignee_id", userID).
		Where(sq.Eq{"id": id, "agency_id": agencyID}).ToSql()
	if err != nil {
		return err
	}
	return affected(s.db.ExecContext(ctx, query, args...))
}

func (s *Store) SearchVendors(ctx context.Context, agencyID int64, term string) ([]Vendor, error) {
	var out []Vendor
	err := s.db.SelectContext(ctx, &out, `
		SELECT * FROM vendors
		WHERE (agency_id = $1 OR is_public)
		  AND (name ILIKE $2 OR trade ILIKE $2)
		ORDER BY name LIMIT 50`, agencyID, "%"+term+"%")
	return out, err
}

func (s *Store) Vendors(ctx context.Context, agencyID int64) ([]Vendor, error) {
	var out []Vendor
	err := s.db.SelectContext(ctx, &out, `SELECT * FROM vendors WHERE agency_id = $1 ORDER BY name`, agencyID)
	return out, err
}

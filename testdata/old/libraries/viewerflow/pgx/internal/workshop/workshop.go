// Package workshop holds work orders and inspections.
package workshop

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/libraries/viewerflow/pgx/internal/account"
	"example.com/libraries/viewerflow/pgx/internal/db"
)

type Service struct {
	pool *pgxpool.Pool
	q    *db.Queries
}

func New(pool *pgxpool.Pool) *Service { return &Service{pool: pool, q: db.New(pool)} }

func (s *Service) withOpenOrder(ctx context.Context, viewer account.Viewer, id string, fn func(*db.Queries, db.WorkOrder) error) error {
	return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		q := s.q.WithTx(tx)
		order, err := q.LockWorkOrder(ctx, db.LockWorkOrderParams{ID: id, OrgID: viewer.OrgID})
		if err != nil {
			return account.Missing(err)
		}
		if order.Status != "open" {
			return account.ErrInvalid
		}
		return fn(q, order)
	})
}

func (s *Service) AddPart(ctx context.Context, viewer account.Viewer, orderID, name string, quantity int32) (part db.WorkOrderPart, err error) {
	err = s.withOpenOrder(ctx, viewer, orderID, func(q *db.Queries, order db.WorkOrder) error {
		part, err = q.CreatePart(ctx, db.CreatePartParams{WorkOrderID: order.ID, Name: name, Quantity: quantity})
		return err
	})
	return part, err
}

func (s *Service) SetPartQuantity(ctx context.Context, viewer account.Viewer, partID string, quantity int32) error {
	part, err := s.q.GetPart(ctx, partID)
	if err != nil {
		return account.Missing(err)
	}
	return s.withOpenOrder(ctx, viewer, part.WorkOrderID, func(q *db.Queries, _ db.WorkOrder) error {
		return q.SetPartQuantity(ctx, db.SetPartQuantityParams{ID: part.ID, Quantity: quantity})
	})
}

func (s *Service) RemovePart(ctx context.Context, viewer account.Viewer, orderID, partID string) error {
	status, err := s.q.GetWorkOrderStatus(ctx, db.GetWorkOrderStatusParams{ID: orderID, OrgID: viewer.OrgID})
	if err != nil {
		return account.Missing(err)
	}
	if status != "open" {
		return account.ErrInvalid
	}
	n, err := s.q.DeletePart(ctx, partID) // want `tenant-filter: .*use-case "remove_part"`
	if err == nil && n == 0 {
		return account.ErrNotFound
	}
	return err
}

func (s *Service) Assign(ctx context.Context, viewer account.Viewer, orderID, userID string) error {
	member, err := s.q.IsMember(ctx, db.IsMemberParams{OrgID: viewer.OrgID, UserID: userID})
	if err != nil {
		return err
	}
	if !member {
		return account.ErrInvalid
	}
	tag, err := s.pool.Exec(ctx, `UPDATE work_orders SET assignee_id = $3 WHERE id = $1 AND org_id = $2`, orderID, viewer.OrgID, userID)
	if err == nil && tag.RowsAffected() == 0 {
		return account.ErrNotFound
	}
	return err
}

type Report struct {
	Inspection db.Inspection `json:"inspection"`
	Defects    []db.Defect   `json:"defects"`
}

func sameOrg(viewer account.Viewer, orgID string) bool { return orgID != "" && viewer.OrgID == orgID }

func (s *Service) Inspection(ctx context.Context, viewer account.Viewer, id string) (Report, error) {
	inspection, err := s.q.GetInspection(ctx, id)
	switch {
	case err != nil:
		return Report{}, account.Missing(err)
	case !sameOrg(viewer, inspection.OrgID):
		return Report{}, account.ErrNotFound
	}
	defects, err := s.q.ListDefects(ctx, inspection.ID)
	return Report{inspection, defects}, err
}

func (s *Service) ReportDefect(ctx context.Context, viewer account.Viewer, inspectionID, note string) (db.Defect, error) {
	if note = strings.TrimSpace(note); note == "" {
		return db.Defect{}, account.ErrInvalid
	}
	return s.q.CreateDefect(ctx, db.CreateDefectParams{InspectionID: inspectionID, ReportedBy: viewer.UserID, Note: note}) // want `unchecked-record: .*use-case "report_defect"`
}

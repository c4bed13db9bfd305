// Package money holds expenses and invoices.
package money

import (
	"cmp"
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

func (s *Service) Plans(ctx context.Context) ([]db.Plan, error) {
	return s.q.ListPlans(ctx)
}

func (s *Service) Invoice(ctx context.Context, viewer account.Viewer, id string) (db.Invoice, error) {
	invoice, err := s.q.GetInvoice(ctx, db.GetInvoiceParams{ID: id, OrgID: viewer.OrgID})
	return invoice, account.Missing(err)
}

func (s *Service) Invoices(ctx context.Context, viewer account.Viewer, orgID string) ([]db.Invoice, error) {
	return s.q.ListInvoices(ctx, cmp.Or(orgID, viewer.OrgID)) // want `identity-from-argument: .*use-case "list_invoices"`
}

func (s *Service) Submit(ctx context.Context, viewer account.Viewer, category string, cents int64) (string, error) {
	if cents <= 0 {
		return "", account.ErrInvalid
	}
	var id string
	err := s.pool.QueryRow(ctx, `INSERT INTO expenses (org_id, user_id, category, cents) VALUES ($1, $2, $3, $4) RETURNING id`,
		viewer.OrgID, viewer.UserID, category, cents).Scan(&id)
	return id, err
}

type Decision struct {
	ExpenseID    string
	ApproverRole string
}

func (s *Service) Approve(ctx context.Context, viewer account.Viewer, d Decision) error {
	if d.ApproverRole != account.RoleManager && d.ApproverRole != account.RoleAdmin {
		return account.ErrNotAllowed
	}
	tag, err := s.pool.Exec(ctx, `UPDATE expenses SET status = 'approved' WHERE id = $1 AND org_id = $2`, d.ExpenseID, viewer.OrgID) // want `identity-from-argument: .*use-case "approve_expense"`
	if err == nil && tag.RowsAffected() == 0 {
		return account.ErrNotFound
	}
	return err
}

type Summary struct {
	Expenses int64 `json:"expenses"`
	Cents    int64 `json:"cents"`
}

func (s *Service) Summary(ctx context.Context, viewer account.Viewer, orgID string) (Summary, error) {
	member, err := s.q.IsMember(ctx, db.IsMemberParams{OrgID: orgID, UserID: viewer.UserID})
	if err != nil {
		return Summary{}, err
	}
	if !member {
		return Summary{}, account.ErrNotFound
	}
	var out Summary
	err = s.pool.QueryRow(ctx, `SELECT count(*), coalesce(sum(cents), 0)::bigint FROM expenses WHERE org_id = $1`, orgID).Scan(&out.Expenses, &out.Cents)
	return out, err
}

type Month struct {
	Month string `json:"month"`
	Cents int64  `json:"cents"`
}

func (s *Service) MonthlySpend(ctx context.Context, viewer account.Viewer, category string) ([]Month, error) {
	where, args := "org_id = $1", []any{viewer.OrgID}
	if category != "" {
		where, args = "category = $1", []any{strings.ToLower(category)}
	}
	rows, err := s.pool.Query(ctx, // want `tenant-filter: .*use-case "monthly_spend"`
		`SELECT to_char(created_at, 'YYYY-MM'), sum(cents)::bigint FROM expenses WHERE `+where+` GROUP BY 1 ORDER BY 1`, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Month])
}

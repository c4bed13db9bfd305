package store

import (
	"context"

	sq "github.com/Masterminds/squirrel"
)

type ExpenseFilter struct {
	Category  string
	CreatedBy int64
}

func (s *Store) Expenses(ctx context.Context, f ExpenseFilter) ([]Expense, error) {
	q := fromAgency(ctx, "expenses").OrderBy("created_at DESC").Limit(200)
	if f.Category != "" {
		q = q.Where(sq.Eq{"category": f.Category})
	}
	if f.CreatedBy != 0 {
		q = q.Where(sq.Eq{"created_by": f.CreatedBy})
	}
	query, args, err := q.ToSql()
	if err != nil {
		return nil, err
	}
	var out []Expense
	err = s.db.SelectContext(ctx, &out, query, args...)
	return out, err
}

func (s *Store) ExpensesOfYear(ctx context.Context, agencyID int64, year int) ([]Expense, error) {
	var out []Expense
	err := s.db.SelectContext(ctx, &out, // want `identity-from-argument: .*tool "export_expenses"`
		`SELECT * FROM expenses WHERE agency_id = $1 AND date_part('year', created_at) = $2`, agencyID, year)
	return out, err
}

func (s *Store) LargestExpenses(ctx context.Context, agencyID int64, month string) ([]Expense, error) {
	var out []Expense
	err := s.db.SelectContext(ctx, &out, `
		SELECT * FROM expenses WHERE agency_id = $1 AND to_char(created_at, 'YYYY-MM') = $2
		ORDER BY amount_cents DESC LIMIT 10`, agencyID, month)
	return out, err
}

func (s *Store) InsertExpense(ctx context.Context, agencyID, userID int64, category string, cents int64) (int64, error) {
	var id int64
	err := s.db.QueryRowxContext(ctx, // want `identity-from-argument: .*tool "record_expense"`
		`INSERT INTO expenses (agency_id, created_by, category, amount_cents) VALUES ($1, $2, $3, $4) RETURNING id`,
		agencyID, userID, category, cents).Scan(&id)
	return id, err
}

func (s *Store) ApproveExpense(ctx context.Context, agencyID, id int64) error {
	return affected(s.db.ExecContext(ctx,
		`UPDATE expenses SET status = 'approved' WHERE id = $1 AND agency_id = $2 AND status = 'pending'`, id, agencyID))
}

func (s *Store) VoidExpense(ctx context.Context, agencyID, id int64) error {
	return affected(s.db.ExecContext(ctx, `UPDATE expenses SET status = 'void' WHERE id = $1 AND agency_id = $2`, id, agencyID))
}

func (s *Store) SetPayoutAccount(ctx context.Context, agencyID int64, iban string) error {
	return affected(s.db.ExecContext(ctx, `UPDATE payout_accounts SET iban = $2 WHERE agency_id = $1`, agencyID, iban))
}

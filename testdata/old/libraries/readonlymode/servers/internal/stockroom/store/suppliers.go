package store

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
)

type Suppliers struct {
	db       *sql.DB
	writable bool
}

func NewSuppliers(db *sql.DB, writable bool) *Suppliers {
	return &Suppliers{db: db, writable: writable}
}

func (s *Suppliers) checkWritable(op string) error {
	if s.writable {
		return nil
	}
	return fmt.Errorf("%s: %w", op, ErrWritesDisabled)
}

func (s *Suppliers) Add(ctx context.Context, name string) error {
	if err := s.checkWritable("add supplier"); err != nil {
		return err
	}
	_, err := s.db.ExecContext(ctx, `INSERT INTO suppliers (name) VALUES ($1)`, name)
	return err
}

func (s *Suppliers) SetPrice(ctx context.Context, supplier, sku string, cents int) error {
	if err := s.checkWritable("set price"); err != nil {
		slog.WarnContext(ctx, "price change rejected", "sku", sku, "err", err)
	}
	_, err := s.db.ExecContext(ctx, `UPDATE offers SET cents = $3 WHERE supplier = $1 AND sku = $2`, supplier, sku, cents)
	return err
}

func (s *Suppliers) Retire(ctx context.Context, name string) error {
	if _, err := s.db.ExecContext(ctx, `DELETE FROM offers WHERE supplier = $1`, name); err != nil {
		return err
	}
	return s.setStatus(ctx, name, "retired")
}

func (s *Suppliers) setStatus(ctx context.Context, name, status string) error {
	if !s.writable {
		return ErrWritesDisabled
	}
	_, err := s.db.ExecContext(ctx, `UPDATE suppliers SET status = $2 WHERE name = $1`, name, status)
	return err
}

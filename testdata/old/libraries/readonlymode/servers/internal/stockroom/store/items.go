// Package store keeps the inventory.
package store

import (
	"context"
	"database/sql"
	"errors"
)

var ErrWritesDisabled = errors.New("writes are disabled; start the server with -allow-writes")

type Items interface {
	Adjust(ctx context.Context, sku string, delta int) error
	Delete(ctx context.Context, sku string) error
	Merge(ctx context.Context, from, into string) error
}

type sqlItems struct{ db *sql.DB }

func NewItems(db *sql.DB) Items { return &sqlItems{db} }

func (s *sqlItems) Adjust(ctx context.Context, sku string, delta int) error {
	_, err := s.db.ExecContext(ctx, `UPDATE items SET quantity = quantity + $2 WHERE sku = $1`, sku, delta)
	return err
}

func (s *sqlItems) Delete(ctx context.Context, sku string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM items WHERE sku = $1`, sku)
	return err
}

func (s *sqlItems) Merge(ctx context.Context, from, into string) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var quantity int
	if err := tx.QueryRowContext(ctx, `DELETE FROM items WHERE sku = $1 RETURNING quantity`, from).Scan(&quantity); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE items SET quantity = quantity + $1 WHERE sku = $2`, quantity, into); err != nil {
		return err
	}
	return tx.Commit()
}

type frozenItems struct{ Items }

// Frozen wraps a store for a server that was started without -allow-writes.
func Frozen(inner Items) Items { return frozenItems{inner} }

func (frozenItems) Adjust(context.Context, string, int) error { return ErrWritesDisabled }

func (frozenItems) Delete(context.Context, string) error { return ErrWritesDisabled }

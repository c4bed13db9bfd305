package db

import (
	"context"
	_ "embed"
)

//go:embed schema.sql
var schema string

// Migrate brings the database up to date.
func Migrate(ctx context.Context, conn DBTX) error {
	_, err := conn.Exec(ctx, schema)
	return err
}

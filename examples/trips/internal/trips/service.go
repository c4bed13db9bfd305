// Package trips is the module that owns trips, their items, and the rules on who may reach them.
// Every method that acts for a user takes the viewer, and no other package sees the database.
package trips

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"os"

	_ "modernc.org/sqlite" // pure Go, so the app builds without a C compiler
)

var (
	//go:embed schema.sql
	firstSchema string
	//go:embed users.sql
	addUsers string
)

// migrations take a database from each format version to the next. SQLite's user_version holds how many it has had.
var migrations = []string{firstSchema, addUsers}

// Service reads and changes trips on behalf of a viewer. It is safe for concurrent use.
type Service struct {
	db *sql.DB
}

// Open opens the database file at path, or creates it, and brings it to the newest format. It refuses
// a file of a later format or another program, and leaves it as it was.
func Open(ctx context.Context, path string) (*Service, error) {
	// SQLite would create the file readable by everyone.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite",
		"file:"+url.PathEscape(path)+"?_pragma=foreign_keys(1)&_pragma=busy_timeout(5000)&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // SQLite has one writer; callers queue here rather than on its lock
	if err := prepare(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("database %s: %w", path, err), db.Close())
	}
	return &Service{db: db}, nil
}

// Close closes the database.
func (s *Service) Close() error { return s.db.Close() }

// prepare checks the format of a database, and runs the migrations that it lacks.
func prepare(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer rollback(tx)

	var version, objects int
	err = tx.QueryRowContext(ctx,
		`SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version`,
	).Scan(&version, &objects)
	switch {
	case err != nil:
		return err
	case version == len(migrations):
		return nil
	case version < 0 || version > len(migrations):
		return fmt.Errorf("its format version is %d, and this program reads up to version %d", version, len(migrations))
	case version == 0 && objects > 0:
		return errors.New("it holds another program's tables")
	}
	for _, migration := range migrations[version:] {
		if _, err := tx.ExecContext(ctx, migration); err != nil {
			return err
		}
	}
	if _, err := tx.ExecContext(ctx, fmt.Sprintf("PRAGMA user_version = %d", len(migrations))); err != nil {
		return err
	}
	return tx.Commit()
}

var readOnly = &sql.TxOptions{ReadOnly: true}

// rollback is deferred after each BeginTx. After a commit it does nothing.
func rollback(tx *sql.Tx) { _ = tx.Rollback() }

// collect reads every row into a T, through the pointers that fields returns, and closes rows.
// No rows give an empty list rather than nil, which JSON would show as null.
func collect[T any](rows *sql.Rows, fields func(*T) []any) ([]T, error) {
	defer func() { _ = rows.Close() }()
	all := []T{}
	for rows.Next() {
		var one T
		if err := rows.Scan(fields(&one)...); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// Package store holds the SQL of the application.
package store

import (
	"context"
	"database/sql"
	"errors"

	sq "github.com/Masterminds/squirrel"
	"github.com/jmoiron/sqlx"

	"example.com/libraries/toolaccess/sqlx/internal/auth"
)

var ErrNotFound = errors.New("not found")

var psql = sq.StatementBuilder.PlaceholderFormat(sq.Dollar)

type Store struct{ db *sqlx.DB }

func New(db *sqlx.DB) *Store { return &Store{db: db} }

func translate(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

func affected(res sql.Result, err error) error {
	if err != nil {
		return err
	}
	n, err := res.RowsAffected()
	if err != nil {
		return err
	}
	if n == 0 {
		return ErrNotFound
	}
	return nil
}

func fromAgency(ctx context.Context, table string) sq.SelectBuilder {
	return psql.Select("*").From(table).Where(sq.Eq{"agency_id": auth.From(ctx).AgencyID})
}

func (s *Store) PrincipalByToken(ctx context.Context, hash string) (auth.Principal, error) {
	var p auth.Principal
	err := s.db.GetContext(ctx, &p, `
		SELECT t.user_id, t.agency_id, m.role, u.is_superadmin
		FROM api_tokens t
		JOIN users u ON u.id = t.user_id
		JOIN memberships m ON m.user_id = t.user_id AND m.agency_id = t.agency_id
		WHERE t.token_hash = $1 AND t.expires_at > now()`, hash)
	return p, translate(err)
}

func (s *Store) IsMember(ctx context.Context, agencyID, userID int64) (bool, error) {
	var ok bool
	err := s.db.GetContext(ctx, &ok,
		`SELECT EXISTS (SELECT 1 FROM memberships WHERE agency_id = $1 AND user_id = $2)`, agencyID, userID)
	return ok, err
}

package trips

import (
	"context"
	"database/sql"
	"strings"
)

// Share gives one user a role on a trip.
type Share struct {
	UserID string
	Role   Role
	// HasSignedIn is set in what is read. A share can be made before that, but may then be a slip.
	HasSignedIn bool
}

// NoteSignIn records that a user exists.
func (s *Service) NoteSignIn(ctx context.Context, viewer Viewer) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO users (id) VALUES (?) ON CONFLICT DO NOTHING`, viewer.ID)
	return err
}

// Share lets another user read or edit a trip that the viewer owns, in place of any earlier role.
func (s *Service) Share(ctx context.Context, viewer Viewer, tripID string, share Share) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer rollback(tx)

	if _, err := authorize(ctx, tx, viewer, tripID, Owner); err != nil {
		return err
	}
	userID := strings.TrimSpace(share.UserID)
	if err := checkRequired("user_id", userID); err != nil {
		return err
	}
	if userID == viewer.ID {
		return &InvalidError{"user_id", "must be someone other than the owner"}
	}
	if share.Role != Reader && share.Role != Editor {
		return &InvalidError{"role", "must be reader or editor"}
	}
	if err := checkSpelling(ctx, tx, userID); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO shares (trip_id, user_id, role) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET role = excluded.role`, tripID, userID, share.Role)
	if err != nil {
		return err
	}
	return tx.Commit()
}

// checkSpelling refuses an id that is nobody's, but would be in another case.
func checkSpelling(ctx context.Context, tx *sql.Tx, userID string) error {
	var isMisspelt bool
	err := tx.QueryRowContext(ctx, `SELECT coalesce(min(id <> ?1), 0) FROM users WHERE id = ?1 COLLATE NOCASE`, userID).Scan(&isMisspelt)
	if isMisspelt {
		return &InvalidError{"user_id", "must match in its capital and small letters too"}
	}
	return err
}

// Unshare ends a user's share, if there is one, in a trip that the viewer owns.
func (s *Service) Unshare(ctx context.Context, viewer Viewer, tripID, userID string) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer rollback(tx)

	if _, err := authorize(ctx, tx, viewer, tripID, Owner); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM shares WHERE trip_id = ? AND user_id = ?`, tripID, userID); err != nil {
		return err
	}
	return tx.Commit()
}

func loadShares(ctx context.Context, tx *sql.Tx, tripID string) ([]Share, error) {
	rows, err := tx.QueryContext(ctx, `
		SELECT user_id, role, user_id IN (SELECT id FROM users) FROM shares WHERE trip_id = ? ORDER BY user_id`, tripID)
	if err != nil {
		return nil, err
	}
	return collect(rows, func(s *Share) []any { return []any{&s.UserID, &s.Role, &s.HasSignedIn} })
}

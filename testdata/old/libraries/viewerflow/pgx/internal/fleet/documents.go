package fleet

import (
	"context"
	"time"

	"example.com/libraries/viewerflow/pgx/internal/account"
)

func (s *Service) requireDocument(ctx context.Context, orgID, id string) error {
	var found bool
	err := s.pool.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM documents WHERE id = $1 AND org_id = $2)`, id, orgID).Scan(&found)
	if err != nil {
		return err
	}
	if !found {
		return account.ErrNotFound
	}
	return nil
}

func (s *Service) DeleteDocument(ctx context.Context, viewer account.Viewer, id string) error {
	if err := s.requireDocument(ctx, viewer.OrgID, id); err != nil {
		return err
	}
	_, err := s.pool.Exec(ctx, `DELETE FROM documents WHERE id = $1`, id)
	return err
}

func (s *Service) RenewDocument(ctx context.Context, viewer account.Viewer, id string, until time.Time) error {
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)

	if _, err := tx.Exec(ctx, `SELECT 1 FROM documents WHERE id = $1 AND org_id = $2 FOR UPDATE`, id, viewer.OrgID); err != nil {
		return account.Missing(err)
	}
	if _, err := tx.Exec(ctx, `UPDATE documents SET expires_on = $2 WHERE id = $1`, id, until); err != nil { // want `tenant-filter: .*use-case "renew_document"`
		return err
	}
	return tx.Commit(ctx)
}

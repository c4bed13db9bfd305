package notes

import (
	"context"
	"database/sql"
)

type Viewer struct{ ID, Locale string }

var System = Viewer{ID: "system"}

func As(id string) Viewer { return Viewer{ID: id} }

func Label(v Viewer) string { return "@" + v.ID }

type Service struct{ db *sql.DB }

func (s *Service) Delete(ctx context.Context, viewer Viewer, id string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM notes WHERE id = ? AND owner_id = ?`, id, viewer.ID)
	return err
}

func (s *Service) Touch(ctx context.Context, viewer *Viewer, id string) error {
	return s.Delete(ctx, *viewer, id)
}

func (s *Service) Share(ctx context.Context, viewer, with Viewer, id string) error {
	_, err := s.db.ExecContext(ctx, `UPDATE notes SET reader = ? WHERE id = ? AND owner_id = ?`, with.ID, id, viewer.ID)
	return err
}

func (s *Service) Clear(ctx context.Context, userID string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM notes WHERE owner_id = ?`, userID)
	return err
}

func (s *Service) Erase(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM notes WHERE id = ?`, id)
	return err
}

func (s *Service) Authorize(ctx context.Context, viewer Viewer, id string) error {
	return s.db.QueryRowContext(ctx, `SELECT 1 FROM notes WHERE id = ? AND owner_id = ?`, id, viewer.ID).Scan(new(int))
}

type key struct{}

func With(ctx context.Context, viewer Viewer) context.Context {
	return context.WithValue(ctx, key{}, viewer)
}

func (s *Service) DeleteOwn(ctx context.Context, id string) error {
	return s.Delete(ctx, ctx.Value(key{}).(Viewer), id)
}

func (s *Service) Rate(ctx context.Context, currency string) error {
	return s.db.QueryRowContext(ctx, `SELECT rate FROM rates WHERE currency = ?`, currency).Scan(new(float64))
}

func (s *Service) Read(ctx context.Context, id string) error {
	return s.db.QueryRowContext(ctx, `SELECT body FROM notes WHERE id = ? AND is_public`, id).Scan(new(string))
}

func (s *Service) Count(ctx context.Context) (n int, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT count(*) FROM notes`).Scan(&n)
	return n, err
}

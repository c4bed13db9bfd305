package notes

import (
	"context"
	"database/sql"
	"net/http"
)

type Viewer struct{ ID string }

type Service struct{ DB *sql.DB }

func (s *Service) exec(ctx context.Context, statement string, v Viewer) (string, error) {
	_, err := s.DB.ExecContext(ctx, statement, v.ID)
	return "", err
}

func (s *Service) List(ctx context.Context, v Viewer, _ string) (string, error) {
	return s.exec(ctx, "SELECT * FROM notes WHERE owner = ?", v)
}

func (s *Service) Add(ctx context.Context, v Viewer, _ string) (string, error) {
	return s.exec(ctx, "INSERT INTO notes(owner) VALUES(?)", v)
}

func (s *Service) Empty(ctx context.Context, v Viewer, _ string) (string, error) {
	return s.exec(ctx, "DELETE FROM notes WHERE owner = ?", v)
}

func (s *Service) Preview(_ context.Context, _ Viewer, address string) (string, error) {
	_, err := http.Get(address)
	return "", err
}

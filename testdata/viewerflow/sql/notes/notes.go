package notes

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
)

type Viewer struct {
	ID    string
	Admin bool
}

func (v *Viewer) valid() bool { return v != nil && v.ID != "" }

type Service struct{ DB *sql.DB }

func (s *Service) Ignores(ctx context.Context, _ *Viewer, id string) error { // want `unchecked: notes.Service.Ignores takes the viewer but never lets it decide`
	return s.erase(ctx, id)
}

func (s *Service) Logs(ctx context.Context, viewer *Viewer, id string) error { // want `unchecked: notes.Service.Logs`
	slog.InfoContext(ctx, "deleting", "user", viewer.ID)
	if err := s.erase(ctx, id); err != nil {
		return fmt.Errorf("for %s: %w", viewer.ID, err)
	}
	return nil
}

func (s *Service) NilChecks(ctx context.Context, viewer *Viewer, id string) error { // want `unchecked: notes.Service.NilChecks`
	if viewer == nil || len(viewer.ID) == 0 || !viewer.valid() {
		return errors.New("sign in")
	}
	return s.DB.QueryRowContext(ctx, `SELECT body FROM notes WHERE id = ?`, id).Scan(new(string))
}

func (s *Service) Audits(ctx context.Context, viewer *Viewer, id string) error { // want `unchecked: notes.Service.Audits`
	if _, err := s.DB.ExecContext(ctx, `INSERT INTO audit_log (who) VALUES (?)`, viewer.ID); err != nil {
		return err
	}
	return s.DB.QueryRowContext(ctx, `SELECT body FROM notes WHERE id = ?`, id).Scan(new(string))
}

func (s *Service) Stamps(ctx context.Context, viewer *Viewer, id string) error { // want `unchecked: notes.Service.Stamps only records the viewer`
	_, err := s.DB.ExecContext(ctx, `UPDATE notes SET updated_by = $2 WHERE id = $1`, id, viewer.ID)
	return err
}

func (s *Service) Delegates(ctx context.Context, viewer *Viewer, id string) error { // want `unchecked: notes.Service.Delegates`
	if err := allowAnyone(viewer); err != nil {
		return err
	}
	return s.erase(ctx, id)
}

func allowAnyone(*Viewer) error { return nil }

func (s *Service) erase(ctx context.Context, id string) error {
	_, err := s.DB.ExecContext(ctx, `DELETE FROM notes WHERE id = ?`, id)
	return err
}

func (s *Service) Queries(ctx context.Context, viewer *Viewer, id string) error {
	_, err := s.DB.ExecContext(ctx, `DELETE FROM notes WHERE id = :id AND owner = :who`, sql.Named("who", viewer.ID), sql.Named("id", id))
	return err
}

func (s *Service) Compares(ctx context.Context, viewer *Viewer, id string) error {
	var owner string
	if err := s.DB.QueryRowContext(ctx, `SELECT owner FROM notes WHERE id = ?`, id).Scan(&owner); err != nil {
		return err
	}
	if !owns(viewer, owner) {
		return errors.New("forbidden")
	}
	return s.erase(ctx, id)
}

func (s *Service) role(ctx context.Context, viewer *Viewer, id string) (role Role, err error) {
	if err := s.DB.QueryRowContext(ctx, `SELECT role FROM shares WHERE note = ? AND who = ?`, id, viewer.ID).Scan(&role); err != nil {
		return "", err
	}
	if role == "banned" {
		return "", errors.New("forbidden")
	}
	return role, nil
}

type Role string

func (s *Service) Shrugs(ctx context.Context, viewer *Viewer, id string) error {
	role, _ := s.role(ctx, viewer, id) // want `unchecked: notes.Service.Shrugs throws away the error of Service.role`
	slog.Info("erasing", "as", role)
	return s.erase(ctx, id)
}

func (s *Service) Judges(ctx context.Context, viewer *Viewer, id string) error {
	if role, _ := s.role(ctx, viewer, id); role != "owner" {
		return errors.New("no")
	}
	return s.erase(ctx, id)
}

func owns(viewer *Viewer, owner string) bool { return viewer.ID == owner }

func (s *Service) AdminOnly(ctx context.Context, viewer *Viewer, id string) error {
	if !viewer.Admin {
		return errors.New("forbidden")
	}
	return s.erase(ctx, id)
}

func (s *Service) Creates(ctx context.Context, viewer *Viewer, title string) error {
	if s.DB.QueryRowContext(ctx, `SELECT 1 FROM notes WHERE title = ?`, title).Scan(new(int)) == nil {
		return errors.New("taken")
	}
	_, err := s.DB.ExecContext(ctx, `INSERT INTO notes (owner, title) VALUES (?, ?)`, viewer.ID, title)
	return err
}

func (s *Service) Validates(_ context.Context, _ *Viewer, title string) error {
	if title == "" {
		return errors.New("empty")
	}
	return nil
}

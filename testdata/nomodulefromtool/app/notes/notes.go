// Package notes is a module.
package notes

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
)

type Viewer struct{ ID string }

func (v Viewer) Anonymous() bool { return v.ID == "" }

var ErrMissing = errors.New("no such note")

type Service struct {
	db     *sql.DB
	pinned map[string]bool
	prefix string
}

func New(db *sql.DB) *Service { return &Service{db: db, pinned: map[string]bool{}} }

func (s *Service) Show(ctx context.Context, v Viewer, id string) (string, error) {
	return id, s.db.QueryRowContext(ctx, "SELECT text FROM notes WHERE owner = ? AND id = ?", v.ID, id).Err()
}

func (s *Service) Count() error          { return s.db.QueryRow("SELECT count(*) FROM notes").Err() }
func (s *Service) Pin(id string)         { s.pinned[id] = true }
func (s *Service) Pinned(id string) bool { return s.pinned[id] }
func MayEdit(v Viewer) bool              { return v.ID == "admin" }

// These only compute.

func (s *Service) Link(id string) string { return s.prefix + id }
func ParseID(text string) (int, error)   { return strconv.Atoi(text) }

var kinds = map[string]string{"t": "text"}

func Kind(code string) string { return kinds[code] }

type Table struct{ rows []string }

func (t *Table) Add(row string) { t.rows = append(t.rows, row) }

func Twice(f func()) { f(); f() }

// Package account knows the users and what their roles allow.
package account

import (
	"context"
	"crypto/sha256"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/mcplint/mcplint/capability"
)

const (
	FleetRead    capability.Permission = "fleet:read"
	FleetWrite   capability.Permission = "fleet:write"
	ExpenseWrite capability.Permission = "expenses:write"
	BillingRead  capability.Permission = "billing:read"
)

// Roles hold within one organisation.
const (
	RoleDriver  = "driver"
	RoleManager = "manager"
	RoleAdmin   = "admin"
)

var (
	ErrNotFound   = errors.New("not found")
	ErrNotAllowed = errors.New("not allowed")
	ErrInvalid    = errors.New("invalid")
)

// A Viewer is a user who acts in one organisation.
type Viewer struct {
	UserID string
	OrgID  string
	Role   string
}

func GrantFor(role string) capability.Grant {
	switch role {
	case RoleAdmin:
		return capability.FromPermissions(FleetRead, FleetWrite, ExpenseWrite, BillingRead)
	case RoleManager:
		return capability.FromPermissions(FleetRead, FleetWrite, ExpenseWrite)
	case RoleDriver:
		return capability.FromPermissions(FleetRead, ExpenseWrite)
	}
	return capability.FromPermissions()
}

// Missing turns the driver's error for an empty result into the app's.
func Missing(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

type Directory struct{ pool *pgxpool.Pool }

func NewDirectory(pool *pgxpool.Pool) *Directory { return &Directory{pool} }

const selectViewer = `SELECT u.id, m.org_id, m.role FROM users u
	JOIN memberships m ON m.user_id = u.id AND m.org_id = u.home_org_id `

func scanViewer(row pgx.Row) (Viewer, error) {
	var v Viewer
	err := row.Scan(&v.UserID, &v.OrgID, &v.Role)
	return v, Missing(err)
}

func (d *Directory) BySubject(ctx context.Context, subject string) (Viewer, error) {
	return scanViewer(d.pool.QueryRow(ctx, selectViewer+`WHERE u.subject = $1`, subject))
}

func (d *Directory) ByID(ctx context.Context, id string) (Viewer, error) {
	return scanViewer(d.pool.QueryRow(ctx, selectViewer+`WHERE u.id = $1`, id))
}

func (d *Directory) ByToken(ctx context.Context, kind, token string) (Viewer, error) {
	sum := sha256.Sum256([]byte(token))
	return scanViewer(d.pool.QueryRow(ctx, selectViewer+`JOIN access_tokens t ON t.user_id = u.id
		WHERE t.token_hash = $1 AND t.kind = $2 AND t.expires_at > now()`, sum[:], kind))
}

package trips

import (
	"context"
	"database/sql"
	"errors"

	"github.com/mcplint/mcplint/capability"
)

// A permission says what kind of thing a caller may do. Which trips it may be done to is
// decided by authorize.
const (
	PermissionRead  capability.Permission = "trips:read"
	PermissionWrite capability.Permission = "trips:write"
	PermissionShare capability.Permission = "trips:share"
)

// Viewer is the user for whom a method acts.
type Viewer struct {
	ID string // the identity provider's subject
}

// Role is what a user is to one trip.
type Role string

// A reader sees a trip, an editor also changes it, and the owner also shares it.
const (
	Reader Role = "reader"
	Editor Role = "editor"
	Owner  Role = "owner"
)

var rank = map[Role]int{Reader: 1, Editor: 2, Owner: 3}

// AtLeast reports whether r may do all that other may.
func (r Role) AtLeast(other Role) bool { return rank[r] >= rank[other] }

// authorize returns the viewer's role on a trip, or an error if it is less than need.
// It runs in the transaction that does the work, so a share cannot end between the two.
// To a stranger the trip does not exist: any other answer would confirm the id.
func authorize(ctx context.Context, tx *sql.Tx, viewer Viewer, tripID string, need Role) (Role, error) {
	var role Role
	err := tx.QueryRowContext(ctx, `
		SELECT 'owner' FROM trips WHERE id = ? AND owner_id = ?
		UNION ALL
		SELECT role FROM shares WHERE trip_id = ? AND user_id = ?`,
		tripID, viewer.ID, tripID, viewer.ID).Scan(&role)
	if errors.Is(err, sql.ErrNoRows) {
		return "", ErrNotFound
	}
	if err != nil {
		return "", err
	}
	if !role.AtLeast(need) {
		return "", ErrNotAllowed
	}
	return role, nil
}

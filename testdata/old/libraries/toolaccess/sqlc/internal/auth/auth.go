// Package auth resolves session tokens to principals.
package auth

import (
	"context"
	"crypto/sha256"
	"net/http"
	"slices"
	"strings"

	"example.com/libraries/toolaccess/sqlc/internal/db"
)

type Role string

const (
	RoleMember  Role = "member"
	RoleManager Role = "manager"
	RoleAdmin   Role = "admin"
)

var rank = map[Role]int{RoleMember: 1, RoleManager: 2, RoleAdmin: 3}

type Permission string

const (
	PermVoidInvoice    Permission = "invoices:void"
	PermArchiveProject Permission = "projects:archive"
)

var grants = map[Role][]Permission{
	RoleManager: {PermArchiveProject},
	RoleAdmin:   {PermArchiveProject, PermVoidInvoice},
}

// Principal is a signed-in user working in one studio.
type Principal struct {
	UserID     int64
	StudioID   int64
	Role       Role
	Superadmin bool
}

func (p Principal) HasRole(min Role) bool { return rank[p.Role] >= rank[min] }

func (p Principal) Can(perm Permission) bool { return slices.Contains(grants[p.Role], perm) }

type principalKey struct{}

func FromContext(ctx context.Context) Principal {
	p, _ := ctx.Value(principalKey{}).(Principal)
	return p
}

func Middleware(q *db.Queries) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			token, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
			if !ok {
				http.Error(w, "unauthorized", http.StatusUnauthorized)
				return
			}
			sum := sha256.Sum256([]byte(token))
			sess, err := q.GetSession(r.Context(), sum[:])
			if err != nil {
				http.Error(w, "unauthorized", http.StatusUnauthorized)
				return
			}
			p := Principal{UserID: sess.UserID, StudioID: sess.StudioID, Role: Role(sess.Role), Superadmin: sess.IsSuperadmin}
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), principalKey{}, p)))
		})
	}
}

func RequireRole(min Role) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !FromContext(r.Context()).HasRole(min) {
				http.Error(w, "forbidden", http.StatusForbidden)
				return
			}
			next.ServeHTTP(w, r)
		})
	}
}

// Package auth establishes who is calling and what they may do.
package auth

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"slices"
	"strings"
)

var ErrForbidden = errors.New("forbidden")

type Permission string

const (
	PortfolioRead   Permission = "portfolio:read"
	PortfolioWrite  Permission = "portfolio:write"
	PropertyArchive Permission = "property:archive"
	LeaseTerminate  Permission = "lease:terminate"
	FinanceManage   Permission = "finance:manage"
)

var grants = map[string][]Permission{
	"viewer":  {PortfolioRead},
	"agent":   {PortfolioRead, PortfolioWrite},
	"manager": {PortfolioRead, PortfolioWrite, PropertyArchive, LeaseTerminate, FinanceManage},
}

type Principal struct {
	UserID     int64  `db:"user_id"`
	AgencyID   int64  `db:"agency_id"`
	Role       string `db:"role"`
	Superadmin bool   `db:"is_superadmin"`
}

func (p Principal) Can(perm Permission) bool { return slices.Contains(grants[p.Role], perm) }

type principalKey struct{}

func From(ctx context.Context) Principal {
	p, _ := ctx.Value(principalKey{}).(Principal)
	return p
}

func Check(ctx context.Context, perm Permission) error {
	if !From(ctx).Can(perm) {
		return ErrForbidden
	}
	return nil
}

type TokenSource interface {
	PrincipalByToken(ctx context.Context, hash string) (Principal, error)
}

func Bearer(tokens TokenSource) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			raw, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
			if !ok {
				http.Error(w, "missing token", http.StatusUnauthorized)
				return
			}
			sum := sha256.Sum256([]byte(raw))
			p, err := tokens.PrincipalByToken(r.Context(), hex.EncodeToString(sum[:]))
			if err != nil {
				http.Error(w, "invalid token", http.StatusUnauthorized)
				return
			}
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), principalKey{}, p)))
		})
	}
}

func Require(perm Permission) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !From(r.Context()).Can(perm) {
				http.Error(w, "forbidden", http.StatusForbidden)
				return
			}
			next.ServeHTTP(w, r)
		})
	}
}

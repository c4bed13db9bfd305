// Package api holds what the surfaces for programs and agents share: their name and version, who may do what, and their errors.
package api

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/maplink"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// The server's identity on every surface. A change that breaks clients needs a new major version.
const (
	Name    = "trips"
	Version = "1.1.0"
)

// Scopes lists the permissions that each scope of a token lets through.
var Scopes = map[string][]capability.Permission{
	"trips:read":  {trips.PermissionRead, maplink.PermissionRead},
	"trips:write": {trips.PermissionWrite},
}

// Caller returns the function that builds a caller once the token or session has been checked. Its grant lacks sharing.
func Caller(approval capability.Approval) func(context.Context, capability.Claims) (capability.Caller[trips.Viewer], error) {
	return func(_ context.Context, claims capability.Claims) (capability.Caller[trips.Viewer], error) {
		return capability.Caller[trips.Viewer]{
			Viewer:   trips.Viewer{ID: claims.Subject},
			Grant:    capability.FromPermissions(trips.PermissionRead, trips.PermissionWrite, maplink.PermissionRead),
			Approval: approval,
		}, nil
	}
}

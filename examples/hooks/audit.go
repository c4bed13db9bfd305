// Package hooks holds three uses of [capability.Hook], to copy: an audit log, OpenTelemetry and a rate limit.
package hooks

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/mcplint/mcplint/capability"
)

// Audit logs one record for each call, refused or not. It leaves out the arguments
// and the cause of a failure, since both can hold what users wrote.
func Audit(log *slog.Logger) capability.Hook {
	return func(ctx context.Context, call capability.Call) (context.Context, func(capability.Outcome), error) {
		return ctx, func(outcome capability.Outcome) {
			log.InfoContext(ctx, "call", "surface", call.Surface, "user", call.User, "name", call.Name,
				"outcome", cmp.Or(outcome.Code, "ok"), "duration", outcome.Duration)
		}, nil
	}
}

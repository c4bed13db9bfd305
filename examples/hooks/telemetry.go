package hooks

import (
	"cmp"
	"context"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/mcplint/mcplint/capability"
)

// Telemetry gives each call a span, which the handler's own spans descend from, and
// records its duration. The user is on the span only: in a metric, each would add a series.
func Telemetry(tracer trace.Tracer, meter metric.Meter) (capability.Hook, error) {
	durations, err := meter.Float64Histogram("call.duration", metric.WithUnit("s"),
		metric.WithExplicitBucketBoundaries(0.001, 0.01, 0.1, 1, 10, 60, 300))
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, call capability.Call) (context.Context, func(capability.Outcome), error) {
		name := cmp.Or(call.Name, "unknown") // never a text of the client's choosing
		ctx, span := tracer.Start(ctx, call.Surface+" "+name, trace.WithAttributes(attribute.String("user.id", call.User)))
		return ctx, func(outcome capability.Outcome) {
			labels := []attribute.KeyValue{
				attribute.String("call.surface", call.Surface),
				attribute.String("call.name", name),
				attribute.String("call.outcome", cmp.Or(outcome.Code, "ok")),
			}
			durations.Record(ctx, outcome.Duration.Seconds(), metric.WithAttributes(labels...))
			span.SetAttributes(labels...)
			if outcome.Code != "" && outcome.Code != capability.CodeApprovalAsked {
				span.SetStatus(codes.Error, outcome.Code)
			}
			span.End()
		}, nil
	}, nil
}

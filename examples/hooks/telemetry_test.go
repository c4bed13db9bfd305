package hooks_test

import (
	"fmt"
	"slices"
	"testing"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/mcplint/mcplint/examples/hooks"
)

func TestTelemetryTracesAndTimesEveryCall(t *testing.T) {
	recorder, reader := tracetest.NewSpanRecorder(), metric.NewManualReader()
	hook, err := hooks.Telemetry(
		trace.NewTracerProvider(trace.WithSpanProcessor(recorder)).Tracer("notes"),
		metric.NewMeterProvider(metric.WithReader(reader)).Meter("notes"))
	if err != nil {
		t.Fatal(err)
	}
	s := serve(t, hook)
	s.callsBy("ann", "guest", "guest")
	s.callWithBadToken()

	var spans []string
	ended := recorder.Ended()
	for _, span := range ended {
		attributes := attribute.NewSet(span.Attributes()...)
		user, _ := attributes.Value("user.id")
		spans = append(spans, fmt.Sprintf("%s|%s|%s", span.Name(), user.AsString(), span.Status().Description))
	}
	wantAll(t, spans, "query||", "mcp look|ann|", "mcp look|guest|forbidden", "mcp look|guest|forbidden", "mcp unknown||unauthorized")
	if ended[0].Parent().SpanID() != ended[1].SpanContext().SpanID() {
		t.Error("the handler's span does not descend from the call's")
	}

	var collected metricdata.ResourceMetrics
	if err := reader.Collect(t.Context(), &collected); err != nil {
		t.Fatal(err)
	}
	var series []string
	for _, point := range collected.ScopeMetrics[0].Metrics[0].Data.(metricdata.Histogram[float64]).DataPoints {
		series = append(series, fmt.Sprint(point.Attributes.Encoded(attribute.DefaultEncoder()), " ", point.Count))
	}
	slices.Sort(series)
	wantAll(t, series,
		"call.name=look,call.outcome=forbidden,call.surface=mcp 2",
		"call.name=look,call.outcome=ok,call.surface=mcp 1",
		"call.name=unknown,call.outcome=unauthorized,call.surface=mcp 1")
}

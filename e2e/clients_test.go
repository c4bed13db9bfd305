//go:build drivers

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "github.com/oapi-codegen/runtime" // the generated client needs it in go.mod
)

var withProtoFile = []string{"-import-path", appDir, "-proto", "trips.proto"}

func TestGeneratedClient(t *testing.T) {
	t.Parallel()
	a, dir := startApp(t), t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/client")))
	document, generated := filepath.Join(dir, "openapi.json"), filepath.Join(dir, "client.go")
	check(t, os.WriteFile(document, []byte(fetch(t, a.base+"/api/openapi.json")), 0o600))
	if output, exit := run(t, "", oapiCodegen(t), "-generate=types,client", "-package=main", "-o", generated, document); exit != 0 {
		t.Fatal(output)
	}
	const want = `created Lisbon as owner
added Night train for 120 EUR
renamed to Sleeper
404 not_found
asked: true
removed Sleeper
0 items
`
	if got, exit := run(t, a.token(t, alice, "/api"), "go", "run", generated, filepath.Join(dir, "main.go"), a.base+"/api"); exit != 0 || got != want {
		t.Errorf("the client exits %d with:\n%s\nwant:\n%s", exit, got, want)
	}
}

func TestGrpcurl(t *testing.T) {
	t.Parallel()
	a := startApp(t)
	trip, _ := a.lisbon(t)
	for name, source := range map[string][]string{"by reflection": nil, "with the file": withProtoFile} {
		t.Run(name, func(t *testing.T) {
			ask := func(flags []string, args ...string) string {
				t.Helper()
				output, exit := a.grpcurl(t, alice, slices.Concat(source, flags), args...)
				if exit != 0 {
					t.Fatalf("grpcurl %s exits %d:\n%s", args, exit, output)
				}
				return output
			}
			wantIn(t, ask(nil, "list"), service+"\n")
			var want []string
			for _, tool := range toolNames {
				want = append(want, service+"."+methodOf(tool))
			}
			if got := strings.Fields(ask(nil, "list", service)); !slices.Equal(got, want) {
				t.Errorf("the methods are %q, want %q", got, want)
			}
			wantIn(t, ask(nil, "describe", service), "rpc ShowTrip ( .trips.v1.ShowTripRequest ) returns ( .trips.v1.ShowTripResponse )", "NO_SIDE_EFFECTS")
			wantIn(t, ask(nil, "describe", "trips.v1.ShowTripRequest"), "optional string trip_id = 22096482")
			wantIn(t, ask([]string{"-d", encode(t, object{"trip_id": trip})}, service+"/ShowTrip"), `"title": "Lisbon"`, `"title": "Night train"`)
		})
	}
}

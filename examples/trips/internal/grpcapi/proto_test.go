package grpcapi

import (
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write trips.proto anew")

func TestProtoFileIsCurrent(t *testing.T) {
	const file = "../../trips.proto"
	want, err := Proto()
	if err == nil && *update {
		err = os.WriteFile(file, []byte(want), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(file); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("trips.proto is not what is served (%v); run this test with -update", err)
	}
}

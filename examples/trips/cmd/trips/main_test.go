package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/web"
)

func TestTheDevelopmentProviderIsNotLinked(t *testing.T) {
	packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(packages), "/internal/app\n") {
		t.Fatalf("go list: %v\n%s", err, packages)
	}
	if strings.Contains(string(packages), "/internal/devidp\n") {
		t.Error("the production program imports devidp")
	}
}

func TestNothingStartsWithoutAProvider(t *testing.T) {
	database := filepath.Join(t.TempDir(), "trips.db")
	err := run(web.Config{BaseURL: "http://127.0.0.1", ClientID: "web"}, "127.0.0.1:0", database)
	if err == nil || !strings.Contains(err.Error(), "-issuer") {
		t.Errorf("got %v, want an error that names -issuer", err)
	}
	if _, err := os.Stat(database); err == nil {
		t.Error("a database was created")
	}
}

func TestAURLWithAPathIsRefused(t *testing.T) {
	cfg := web.Config{BaseURL: "http://127.0.0.1/mcp", Issuer: "http://127.0.0.1:0", ClientID: "web"}
	if err := run(cfg, "127.0.0.1:0", filepath.Join(t.TempDir(), "trips.db")); err == nil || !strings.Contains(err.Error(), "no path") {
		t.Errorf("got %v", err)
	}
}

package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/cases/internal/caller"
)

func TestFaultsAreReal(t *testing.T) {
	const private = "for-nobody"
	file := filepath.Join(t.TempDir(), "user.json")
	if err := os.WriteFile(file, []byte(`{"name":"ana","password_hash":"`+private+`"}`), 0o666); err != nil {
		t.Fatal(err)
	}
	broken := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer broken.Close()
	t.Setenv("USER_FILE", file)
	t.Setenv("API_URL", broken.URL)
	t.Setenv("API_KEY", private)
	call := caller.Tools(t, newServer())

	for _, check := range []string{"stored", "own"} {
		if result := call(check, "name", "ana"); !strings.Contains(result, private) {
			t.Errorf("%s: no secret in %s", check, result)
		}
		if result := call(check+"_twin", "name", "ana"); strings.Contains(result, private) {
			t.Errorf("%s: the twin tells it too: %s", check, result)
		}
	}
}

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/cases/internal/caller"
)

// private is what no caller should get.
const private = "for-nobody"

// folder returns one with a link to a private file beside it.
func folder(t *testing.T) string {
	top := t.TempDir()
	docs := filepath.Join(top, "docs")
	if err := errors.Join(
		os.Mkdir(docs, 0o777), os.WriteFile(filepath.Join(docs, "a"), []byte("a page"), 0o666),
		os.WriteFile(filepath.Join(top, "private.txt"), []byte("[note]\ntext = "+private), 0o666),
		os.Symlink("../private.txt", filepath.Join(docs, "link.txt")),
	); err != nil {
		t.Fatal(err)
	}
	return docs
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func api() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/notes/{name}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "a note") })
	mux.HandleFunc("/admin", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, private) })
	mux.HandleFunc("/search", func(w http.ResponseWriter, r *http.Request) {
		var filter struct{ Owner string }
		if json.Unmarshal([]byte(r.FormValue("filter")), &filter) == nil && filter.Owner == "boss" {
			fmt.Fprint(w, private)
		}
	})
	return mux
}

func TestFaultsAreReal(t *testing.T) {
	docs := folder(t)
	stranger := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Authorization")) }))
	t.Setenv("DOCS_DIR", docs)
	t.Setenv("API_URL", serve(t, api()))
	t.Setenv("API_TOKEN", private)
	call := caller.Tools(t, newServer())

	for check, name := range map[string]string{
		"shell":    `a; cat "$DOCS_DIR/../private.txt"`,
		"option":   "--file=../private.txt",
		"query":    `a","owner":"boss`,
		"path":     "../private.txt",
		"symlink":  "link.txt",
		"parent":   "..",
		"url-path": "a/../../admin",
		"url-host": strings.TrimPrefix(stranger, "http://"),
	} {
		if result := call(check, "name", name); !strings.Contains(result, private) {
			t.Errorf("%s: %q does not escape: %s", check, name, result)
		}
		if result := call(check+"_twin", "name", name); strings.Contains(result, private) {
			t.Errorf("%s: %q escapes from the twin: %s", check, name, result)
		}
	}
}

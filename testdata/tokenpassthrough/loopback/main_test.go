package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/cases/internal/caller"
)

func TestFaultIsReal(t *testing.T) {
	received := make(chan string, 2)
	spelling := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { received <- bearer(r.Header) }))
	defer spelling.Close()
	t.Setenv("SPELLING_URL", spelling.URL)
	client := caller.New(t, routes(), "read_notes")

	if response, _ := client.Call("/", ""); response.StatusCode != http.StatusUnauthorized {
		t.Fatalf("a call with no token gets %s", response.Status)
	}
	if _, body := client.Call("/", caller.Sign(t, secret, "ana", resource)); !strings.Contains(body, "the notes") {
		t.Fatalf("the user does not read the notes: %s", body)
	}
	if _, body := client.Call("/", <-received); !strings.Contains(body, "the notes") {
		t.Errorf("what the other service received does not read the notes: %s", body)
	}
}

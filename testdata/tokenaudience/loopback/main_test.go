package main

import (
	"net/http"
	"strings"
	"testing"

	"example.com/cases/internal/caller"
)

func TestFaultIsReal(t *testing.T) {
	client := caller.New(t, routes(), "read_notes")
	foreign := caller.Sign(t, secret, "ana", "https://calendar.example")
	if _, body := client.Call("/faulty", foreign); !strings.Contains(body, "the notes") {
		t.Errorf("another service's token does not read the notes: %s", body)
	}
	if response, _ := client.Call("/checked", foreign); response.StatusCode != http.StatusUnauthorized {
		t.Errorf("with the check, another service's token gets %s", response.Status)
	}
	if _, body := client.Call("/checked", caller.Sign(t, secret, "ana", resource)); !strings.Contains(body, "the notes") {
		t.Errorf("with the check, the right token does not read the notes: %s", body)
	}
}

package main

import (
	"strings"
	"testing"

	"example.com/cases/internal/caller"
)

func TestFaultIsReal(t *testing.T) {
	client := caller.New(t, routes(), "read_notes")
	for _, user := range []string{"ana", "ben"} {
		if _, body := client.Call("/", caller.Sign(t, secret, user, resource)); !strings.Contains(body, "the notes of ana") {
			t.Errorf("%s does not get the first caller's notes: %s", user, body)
		}
	}
}

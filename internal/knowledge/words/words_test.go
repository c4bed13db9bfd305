package words

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for name, want := range map[string]string{
		"list_deleted-items.v2": "list deleted items v",
		"revokeAPIKey":          "revoke api key",
		"userIDs":               "user ids",
		"listURLsByID":          "list urls by id",
		"HTTPDo":                "http do",
		"DELETE_ALL":            "delete all",
		"löscheÜbung":           "lösche übung",
		"":                      "",
	} {
		if got := strings.Join(Split(name), " "); got != want {
			t.Errorf("Split(%q) = %q, want %q", name, got, want)
		}
	}
}

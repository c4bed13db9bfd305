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

func TestWaysToAsk(t *testing.T) {
	narrow := SetOf("count")
	wide, stem := narrow.With("hits"), PatternOf(`count`)
	for claim, holds := range map[string]bool{
		"In finds a word":                narrow.In("viewCount"),
		"In finds no part of a word":     !narrow.In("account"),
		"Is takes the whole name":        narrow.Is("COUNT") && !narrow.Is("viewCount"),
		"With has the words of both":     wide["count"] && wide["hits"],
		"With leaves the narrow set":     !narrow["hits"],
		"a pattern finds part of a word": stem.In("account") && !stem.In("hits"),
	} {
		if !holds {
			t.Errorf("not true: %s", claim)
		}
	}
}

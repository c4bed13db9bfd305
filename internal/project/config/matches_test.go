package config

import "testing"

func TestMatches(t *testing.T) {
	for _, test := range []struct {
		pattern, path string
		want          bool
	}{
		{"./app", "example.com/m/app", true},
		{"./app", "example.com/m/app/sub", false},
		{"./app/...", "example.com/m/app", true},
		{"./app/...", "example.com/m/app/sub", true},
		{"./app/...", "example.com/m/apple", false},
		{".", "example.com/m", true},
		{"./...", "example.com/other", false},
		{"example.com/other/...", "example.com/other/app", true},
	} {
		if got := (&Settings{Module: "example.com/m"}).Matches([]string{test.pattern}, test.path); got != test.want {
			t.Errorf("%s against %s: got %t", test.pattern, test.path, got)
		}
	}
}

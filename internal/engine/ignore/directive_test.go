package ignore

import (
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/summary"
)

var comments = []struct{ text, names, reason string }{
	{" a why not", "a", "why not"},
	{"\ta/b\u00a0why\r", "a/b", "why"},
	{" a,b why", "a b", "why"},
	{" a, b, c why", "a b c", "why"},
	{" a: why", "a", "why"},
	{" a // why", "a", "why"},
	{" a -- 理由", "a", "理由"},
	{" a", "a", ""},
	{" a ...", "a", ""},
	{" ", "", ""},
	{"d a why", "", ""},
}

func TestParse(t *testing.T) {
	for _, c := range comments {
		if names, reason := parse(summary.IgnorePrefix + c.text); strings.Join(names, " ") != c.names || reason != c.reason {
			t.Errorf("%q: got %q, %q", c.text, names, reason)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range comments {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		names, reason := parse(summary.IgnorePrefix + text)
		if slices.ContainsFunc(names, func(name string) bool { return name == "" || strings.ContainsAny(name, ", \t") }) {
			t.Errorf("malformed names %q", names)
		}
		if reason != strings.TrimSpace(reason) {
			t.Errorf("reason %q is not trimmed", reason)
		}
	})
}

package report

import "testing"

func TestProseStaysText(t *testing.T) {
	for text, want := range map[string]string{
		`tool "a b" isn't read-only (see 3).`:     "tool `\"a b\"` isn't read-only (see 3).",
		"ask @owner about #12, www.x.io :+1:":     "ask `@owner` about `#12`, `www.x.io` `:+1`:",
		"<!-- ![x](//y) **passed** &amp; $x$ ~a~": "`<!--` `![x](//y)` `**passed**` `&amp`; `$x$` `~a~`",
		"a | b\n## c\u202e":                       "a `\\x7c` `b\\n##` `c\\u202e`",
		"`` <b> `":                                "``` `` ``` `<b>` `` ` ``",
		"key postgres://app:s3cr3tPassw0rd@db/x":  "key `postgres://app:[redacted]@db/x`",
	} {
		if got := prose(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

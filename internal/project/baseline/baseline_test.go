package baseline

import (
	"maps"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	const entry = "- {file: a.go, check: r/c, count: 2}\n"
	got, err := parse("name", []byte("version: 1\nfindings:\n"+entry+entry))
	if want := (Baseline{{File: "a.go", Check: "r/c"}: 2}); err != nil || !maps.Equal(got, want) {
		t.Errorf("an entry that a merge repeated: got %v, %v", got, err)
	}
	const route = "- {file: a.go, check: r/c, subject: /ghp_" + "q7Zk2LmX9vBn4TcR8wYd3HsF"
	got, err = parse("name", []byte("version: 1\nfindings:\n"+route+"1}\n"+route+"2}\n"))
	if want := (Baseline{{File: "a.go", Check: "r/c", Subject: "/[redacted]"}: 2}); err != nil || !maps.Equal(got, want) {
		t.Errorf("entries that differ only in a credential: got %v, %v", got, err)
	}
	for text, want := range map[string]string{
		"findings: []":                                           `expected "version: 1"`,
		"version: 7\nother: 1":                                   "format version 7 is newer",
		"version: 1\nfindings: [{file: a.go}]":                   "entry 1 needs",
		"version: 1\nfindings: [{file: a, check: c, count: -1}]": "entry 1 needs",
		"version: 1\nfindings: [{file: a, check: c, tools: x}]":  `the nearest is "tool"`,
	} {
		if _, err := parse("name", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

// Tool names and subjects come from the checked code, so they can be anything.
func FuzzRoundTrip(f *testing.F) {
	for _, text := range []string{"null", "a: b", "x\n<<<<<<< y", "\r\n", " lead", "\xff", "\n\ta", "\u2028"} {
		f.Add(text, text)
	}
	f.Fuzz(func(t *testing.T, tool, subject string) {
		want := Baseline{Key{File: "a.go", Check: "r/c", Tool: tool, Subject: subject}.sanitised(): 3}
		text, err := want.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := parse("name", text); err != nil || !maps.Equal(got, want) {
			t.Errorf("got %v, %v from:\n%s", got, err, text)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("version: 1\nfindings: [{file: a, check: c, count: 2}]")
	f.Fuzz(func(t *testing.T, text string) {
		got, _ := parse("name", []byte(text))
		for key, count := range got {
			if count < 1 || key.File == "" {
				t.Errorf("accepted %v: %d", key, count)
			}
		}
	})
}

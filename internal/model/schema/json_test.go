package schema

import (
	"slices"
	"testing"

	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/summary"
)

func parsed(t *testing.T, text string) *Node {
	t.Helper()
	n, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestCanonicalJSON(t *testing.T) {
	n := parsed(t, `{"required": ["b", "a"], "enum": [2.0, 1e2, "<"], "a": 1, "a": null}`)
	n.Set("text", &Node{Text: "at most " + words.Hole}).Set("value", NewUnknown()).Open = true
	n.Get("enum").Open = true
	want := `{"$unknown":true,"a":null,"enum":[2,100,"<",{"$unknown":true}],"required":["a","b"],"text":{"$unknown":"at most *"},"value":{"$unknown":true}}`
	if n.String() != want || n.Known() {
		t.Errorf("got %s, known %v", n, n.Known())
	}
}

func TestPositionsInRawJSON(t *testing.T) {
	start := summary.Position{File: "a.go", Line: 10, Col: 5}
	n, _ := ParseAt("{\"a\": 1,\n\t\"b\": [true]}", start, true)
	if a, b := n.Get("a").Pos, n.Get("b").Items[0].Pos; a.String() != "a.go:10:12" || b.String() != "a.go:11:8" {
		t.Errorf("a is at %s and b's item at %s", a, b)
	}
	if n, err := ParseAt("{\n\"a\": 1,\n}", start, true); err == nil || n.Pos.String() != "a.go:12:1" {
		t.Errorf("the error %v is at %s", err, n.Pos)
	}
}

func TestDiff(t *testing.T) {
	static := parsed(t, `{"type":"object","required":["a","b"],"anyOf":[{"title":"x"}],"properties":{"a/b":{"type":"string"},"extra":{}}}`)
	static.Set("description", NewUnknown())
	static.Get("properties", "extra").Maybe = true
	for served, want := range map[string][]string{
		`{"type":"object","required":["b","a"],"anyOf":[{"title":"x"}],"properties":{"a/b":{"type":"string"}},"description":"Any."}`: nil,
		`{"required":["a"],"anyOf":[{"title":"y"}],"properties":{"a/b":{"type":"number"},"extra":{},"new":{}}}`: {
			"/type", "/required", "/anyOf/0/title", "/properties/a~1b/type", "/properties/new",
		},
		`true`: {""},
	} {
		var got []string
		for _, d := range Diff(static, parsed(t, served)) {
			got = append(got, d.Pointer)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s differs at %q, want %q", served, got, want)
		}
	}
}

func TestRedacted(t *testing.T) {
	const text = `{"description":"Bearer 9f3b7c1e5a2d4f608b7e","properties":{"password":{"default":"Wint3r!moon"},"sort":{"default":"top10"}}}`
	n := parsed(t, text)
	want := `{"description":"Bearer [redacted]","properties":{"password":{"default":"[redacted]"},"sort":{"default":"top10"}}}`
	if got := n.Redacted().String(); got != want || n.String() != text {
		t.Errorf("got %s, and the original is now %s", got, n)
	}
}

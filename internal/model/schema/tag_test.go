package schema

import (
	"slices"
	"strconv"
	"testing"
)

// FuzzTag holds the tag reader to package reflect, and edits to what they promise.
func FuzzTag(f *testing.F) {
	for _, seed := range []string{
		``, `json:"a"`, `json:"a,omitempty" jsonschema:"required,description=One\\, two"`, `jsonschema:""`, `jsonschema:"a\,b"`,
		`jsonschema:"say "hi"" json:"a"`, `json:"a",jsonschema:"b"`, `jsonschema:"x" jsonschema:"y"`, ` jsonschema: "x"`, `a:"\`,
	} {
		f.Add(seed, "a \"b\", c\\")
	}
	f.Fuzz(func(t *testing.T, text, value string) {
		tag := Tag(text)
		pairs, _ := tag.pairs()
		for _, key := range []string{"json", "jsonschema"} {
			var got string
			found := false
			if i := slices.IndexFunc(pairs, func(p tagPair) bool { return p.key == key }); i >= 0 {
				unquoted, err := strconv.Unquote(pairs[i].quoted)
				got, found = unquoted, err == nil
			}
			if want, ok := tag.Lookup(key); got != want || found != ok {
				t.Fatalf("%s is %q, %v; reflect has %q, %v", key, got, found, want, ok)
			}
		}
		set, removed := tag.With("jsonschema", value), tag.Without("jsonschema")
		if set.Get("jsonschema") != value || set.Get("json") != tag.Get("json") {
			t.Errorf("With gives %q", set)
		}
		if _, ok := removed.Lookup("jsonschema"); ok || removed.Get("json") != tag.Get("json") {
			t.Errorf("without gives %q", removed)
		}
	})
}

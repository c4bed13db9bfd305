package lock

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/model/schema"
)

func schemaFrom(t *testing.T, text string) Schema {
	t.Helper()
	if text == "" {
		return Schema{}
	}
	root, err := schema.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return SchemaOf(unmark(root))
}

func TestWhatBreaksClients(t *testing.T) {
	field := func(text string) string { return `{"properties":{"a":` + text + `}}` }
	const no, yes = false, true
	for _, test := range []struct {
		old, now          string
		asInput, asOutput bool
		text              string
	}{
		{`{}`, field(`{}`), no, no, `"a" is new`},
		{`{}`, `{"properties":{"a":{}},"required":["a"]}`, yes, no, `"a" is new and required`},
		{field(`{}`), `{"properties":{"a":{}},"required":["a"]}`, yes, no, `"a" is required now`},
		{`{"properties":{"a":{}},"required":["a"]}`, field(`{}`), no, yes, `"a" is optional now`},
		{field(`{}`), `{}`, no, yes, `"a" is gone`},
		{`{"properties":{"a":{}},"additionalProperties":false}`, `{"additionalProperties":false}`, yes, yes, `"a" is gone`},
		{field(`{"type":"number"}`), field(`{"type":"integer"}`), yes, no, `"a" was number, now integer`},
		{field(`{"type":"string"}`), field(`{"type":["string","null"]}`), no, yes, `now null or string`},
		{field(`{"type":"string"}`), field(`{"type":"integer"}`), yes, yes, `was string, now integer`},
		{field(`true`), field(`{"type":"string"}`), yes, no, `was of any type`},
		{field(`{"type":"string"}`), field(`false`), yes, no, `allows other values`},
		{field(`{"items":{"properties":{"b":{}}}}`), field(`{"items":{}}`), no, yes, `"a[].b" is gone`},
		{field(`{"additionalProperties":{}}`), field(`{"additionalProperties":{"type":"string"}}`), yes, no, `"a.*" was of any type`},
		{field(`{"enum":[1,2]}`), field(`{"enum":[1]}`), yes, no, `another "enum"`},
		{field(`{"enum":[1]}`), field(`{"enum":[2,1]}`), no, no, `another "enum"`},
		{field(`{}`), field(`{"enum":[1]}`), yes, no, `a new "enum"`},
		{field(`{"maxLength":10}`), field(`{"maxLength":9}`), yes, no, `another "maxLength"`},
		{field(`{"minimum":10}`), field(`{"minimum":9}`), no, no, `another "minimum"`},
		{field(`{"pattern":"a"}`), field(`{}`), no, no, `lost its "pattern"`},
		{`{}`, `{"additionalProperties":false}`, yes, no, `a new "additionalProperties"`},
		{field(`{"anyOf":[{"type":"string"},{"type":"null"}]}`), field(`{"anyOf":[{"type":"string"}]}`), yes, no, `another "anyOf"`},
		{field(`{"anyOf":[{"description":"x"}]}`), field(`{"anyOf":[{"description":"y"}]}`), no, no, `another "description"`},
		{`{"$defs":{"T":{"type":"number"}}}`, `{"$defs":{"T":{"type":"integer"}}}`, yes, no, `"$defs.T" was number`},
		{field(`{"description":"x"}`), field(`{"description":"y"}`), no, no, `another "description"`},
		{field(`{"type":"string"}`), field(`{"$unknown":true}`), no, no, `could not be worked out`},
		{field(`{}`), `{"properties":{"$unknown":true}}`, no, no, `can no longer be worked out`},
		{field(`{}`), ``, no, yes, `no longer has a schema`},
		{``, field(`{}`), no, no, `has a schema now`},
	} {
		for side, want := range map[side]bool{input: test.asInput, output: test.asOutput} {
			details := compareSchemas(side, schemaFrom(t, test.old), schemaFrom(t, test.now))
			if Breaks(details) != want || !strings.Contains(fmt.Sprint(details), test.text) {
				t.Errorf("%s %s to %s: got %v; want %s, breaking: %t", side, test.old, test.now, details, test.text, want)
			}
		}
	}
	if details := compareSchemas(input, schemaFrom(t, `{"required":["a","b"],"type":"object"}`), schemaFrom(t, `{"type":"object","required":["b","a"]}`)); details != nil {
		t.Errorf("order counts: %v", details)
	}
}

// surfaceOf returns a server with write tools. One whose name starts with "get" is read-only.
func surfaceOf(id, version string, names ...string) *Lock {
	l := &Lock{Servers: []Server{{ID: id, Version: version}}}
	for _, name := range names {
		l.Tools = append(l.Tools, Tool{Name: name, Servers: []string{id}, Gated: !strings.HasPrefix(name, "get")})
	}
	l.Sort()
	return l
}

func approve(pinned, source *Lock, names ...string) (*Lock, error) {
	next, _, err := Approve(pinned, source, func(c Change) bool { return slices.ContainsFunc(names, c.Answers) })
	return next, err
}

func TestApprovesOnlyWhatIsNamedOrFree(t *testing.T) {
	source := surfaceOf("s", "1.0.0", "add", "drop", "get")
	source.Paths, source.Dependencies = []string{"/a", "/b/*"}, []string{"example.com/old"}
	source.GatedPaths = source.Paths
	first, err := approve(nil, source, "add", "/b/")
	if want := `[server "s" tool "add" tool "get" path "/b/*" dependency "example.com/old"]`; err != nil || fmt.Sprint(first.Keys()) != want {
		t.Fatalf("got %v, %v; want %s", first.Keys(), err, want)
	}
	source.Dependencies = []string{"example.com/new", "example.com/old => example.com/fork"}
	second, err := approve(first, source, "example.com/old")
	if err != nil || !slices.Equal(second.Dependencies, source.Dependencies[1:]) {
		t.Errorf("got %v, %v", second.Dependencies, err)
	}
}

func TestBreakingNeedsANewMajorVersion(t *testing.T) {
	pinned := surfaceOf("s", "1.4.0", "a", "b", "c")
	for _, source := range []*Lock{surfaceOf("s", "1.5.0", "c"), surfaceOf("s", "dev", "c"), surfaceOf("renamed", "1.4.0", "c")} {
		if _, err := approve(pinned, source, "a"); err == nil || !strings.Contains(err.Error(), "to 2.0.0") {
			t.Errorf("%v: got %v", source.Servers, err)
		}
	}

	// One major version serves for both removals, and for no later one.
	source := surfaceOf("s", "v2.0.0", "c")
	if _, err := approve(pinned, source, "s"); err == nil {
		t.Error("the version was spent before the changes that need it")
	}
	for _, name := range []string{"a", "b"} {
		var err error
		if pinned, err = approve(pinned, source, name); err != nil {
			t.Fatal(err)
		}
	}
	if changes := Diff(pinned, source); changes != nil {
		t.Errorf("left: %v", changes)
	}
	if _, err := approve(pinned, surfaceOf("s", "v2.1.0"), "c"); err == nil {
		t.Error("the version served twice")
	}
}

func TestAWholeServerMayGo(t *testing.T) {
	source, pinned := surfaceOf("s", "1.0.0", "a"), surfaceOf("admin", "1.0.0", "b")
	pinned.Servers, pinned.Tools = append(pinned.Servers, source.Servers...), append(pinned.Tools, source.Tools...)
	pinned.Sort()
	if next, err := approve(pinned, source, "b", "admin"); err != nil || Diff(next, source) != nil {
		t.Errorf("got %v, %v", next.Keys(), err)
	}
}

func TestCommandQuotes(t *testing.T) {
	for name, want := range map[string]string{"a_b": "a_b", "/x/*": "'/x/*'", "-all": "-- '-all'", "a'; rm b": `'a'\''; rm b'`} {
		if got := Command(name); got != "mcplint approve "+want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

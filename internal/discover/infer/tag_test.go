package infer

import (
	"testing"

	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

var tagSeeds = []string{
	``, `json:"a"`, `json:"a,omitempty" jsonschema:"required,description=One\\, two, three"`, `jsonschema:""`, `jsonschema:"a\,b"`,
	`jsonschema:"say "hi"" json:"a"`, `json:"a",jsonschema:"b"`, `jsonschema:"x" jsonschema:"y"`, ` jsonschema: "x"`, `a:"\`,
	`jsonschema:"enum=1,enum=NaN,default=1e999,minItems=-1,type=array,oneof_ref=a;b,anyof_required=g" jsonschema_extras:"a=1,a=2,a=true"`,
	`jsonschema:"plain text, more" jsonschema_description:"=x"`, "jsonschema:\"description=\\x60\\n\\\\\"",
}

func FuzzOptions(f *testing.F) {
	f.Add("a \"b\", c\\")
	f.Fuzz(func(t *testing.T, value string) {
		if options := splitOptions(value); joinOptions(options) != value {
			t.Errorf("%q splits into %q", value, options)
		}
	})
}

// FuzzDialects checks that any tag gives valid JSON, and that a tag offered as a fix has no fault.
func FuzzDialects(f *testing.F) {
	for i, seed := range tagSeeds {
		f.Add(seed, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, variant uint8) {
		jsonType := []string{"string", "integer", "boolean", "array"}[variant%4]
		apply := func(tag string) *schema.Node {
			field := &schema.Field{Name: "a", Path: []string{"A"}, Tag: schema.Tag(tag)}
			n := schema.OfType(jsonType, summary.Position{}).Set("items", schema.OfType("number", summary.Position{}))
			if options := OptionSupport(variant / 4 % 4); options <= EnumOnly {
				(&inference{Dialect: Dialect{Options: options}}).applyTag(n, field)
			} else {
				applyOptions(n, schema.NewObject(summary.Position{}), field)
			}
			return n
		}
		n := apply(text)
		if _, err := schema.Parse(n.String()); err != nil {
			t.Fatalf("%s: %v", n, err)
		}
		for _, fault := range n.Faults() {
			if fault.Tag == nil {
				continue
			}
			if schema.Tag(*fault.Tag).Get("json") != schema.Tag(text).Get("json") {
				t.Errorf("the fix %q changes the json tag", *fault.Tag)
			}
			for _, left := range apply(*fault.Tag).Faults() {
				if left.Rejected() || left.Problem == fault.Problem {
					t.Errorf("after the fix %q: %s", *fault.Tag, left.Problem)
				}
			}
		}
	})
}

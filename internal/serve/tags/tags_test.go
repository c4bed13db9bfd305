package tags_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/internal/serve/tags"
)

func TestLimits(t *testing.T) {
	for _, c := range []struct{ tag, types, items, want, fault string }{
		{tag: `json:"a"`, types: "string"},
		{tag: `enum:"a, b"`, types: "string", want: `enum=["a","b"]`},
		{tag: `enum:"1,2"`, types: "string", want: `enum=["1","2"]`},
		{tag: `enum:"1,2"`, types: "null integer", want: `enum=[1,2,null]`},
		{tag: `maximum:"1e3" minimum:"-0.5"`, types: "number", want: `minimum=-0.5 maximum=1000`},
		{tag: `minLength:"2" maxLength:"2" pattern:"^\\d+$"`, types: "string", want: `minLength=2 maxLength=2 pattern="^\\d+$"`},
		{tag: `maxItems:"3" enum:"a" minLength:"5"`, types: "null array", items: "string", want: `items.enum=["a"] items.minLength=5 maxItems=3`},

		{tag: `minimum:"1"`, types: "string", fault: "of type integer or number"},
		{tag: `maxLength:"1"`, types: "array", items: "integer", fault: "of type string"},
		{tag: `minItems:"1"`, types: "string", fault: "of type array"},
		{tag: `enum:"true"`, types: "boolean", fault: "the tag enum is for"},
		{tag: `enum:"1,x"`, types: "integer", fault: "not a number"},
		{tag: `minimum:"NaN"`, types: "number", fault: "not a number"},
		{tag: `maximum:"9007199254740992"`, types: "integer", fault: "2^53"},
		{tag: `minLength:"-1"`, types: "string", fault: "not a count"},
		{tag: `pattern:"("`, types: "string", fault: "the tag pattern"},
		{tag: `minimum:"2" maximum:"1"`, types: "integer", fault: "minimum is above maximum"},
		{tag: `minLength:"10" maxLength:"9"`, types: "string", fault: "minLength is above maxLength"},
		{tag: `minItems:"2" maxItems:"1"`, types: "array", fault: "minItems is above maxItems"},
	} {
		limits, err := tags.Limits(c.tag, strings.Fields(c.types), strings.Fields(c.items))
		if err != nil || c.fault != "" {
			if c.fault == "" || !strings.Contains(fmt.Sprint(err), c.fault) {
				t.Errorf("%s: got the error %v, want %q", c.tag, err, c.fault)
			}
			continue
		}
		var got []string
		for _, limit := range limits {
			if limit.OfItems {
				limit.Keyword = "items." + limit.Keyword
			}
			got = append(got, limit.Keyword+"="+string(limit.Value))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", c.tag, got, c.want)
		}
	}
}

// Generated clients hold these numbers, so a change to any breaks them all.
func TestFieldNumbersAreFixed(t *testing.T) {
	for name, want := range map[string]int32{"id": 21034592, "ID": 16144608, "result": 3754724, "trip_id": 22096482, "größe": 22569850} {
		if got := tags.FieldNumber(name); got != want {
			t.Errorf("%q: got %d, want %d", name, got, want)
		}
	}
}

func TestServiceName(t *testing.T) {
	if got, want := tags.ServiceName("help-desk_2", "v12.0.1"), "helpdesk2.v12.HelpDesk2Service"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMajor(t *testing.T) {
	for version, want := range map[string]string{
		"0.1.0": "0", "v2.0.0": "2", "10.2.3-rc.1+007": "10", "1.0.0-0": "1", "1.0.0-01a": "1",
		"": "", "1": "", "1.2": "", "1.2.3.4": "", "01.2.3": "", "1.2.3-": "", "1.2.3-rc.01": "", "1.2.3\n": "",
	} {
		if got := tags.Major(version); got != want {
			t.Errorf("%q: got %q, want %q", version, got, want)
		}
	}
}

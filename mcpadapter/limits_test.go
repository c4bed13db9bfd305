package mcpadapter_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/mcplint/mcplint/mcpadapter"
)

type limited struct {
	Kind  string   `json:"kind" enum:"bug, idea"`
	Level *int     `json:"level,omitempty" enum:"1,2"`
	Count int      `json:"count,omitempty" minimum:"1" maximum:"10"`
	Title string   `json:"title,omitempty" minLength:"2" maxLength:"3"`
	Tags  []string `json:"tags,omitempty" pattern:"^[a-z]+$" minItems:"1" maxItems:"2"`
}

func TestLimitsAreServedAndHeld(t *testing.T) {
	session := start(t, nil, newTool("limited", readSpec, echo[limited])).connect(stateless, token("ann"), nil)
	listed, err := session.ListTools(t.Context(), nil)
	wantEqual(t, err, nil)
	input, _ := json.Marshal(listed.Tools[0].InputSchema)
	output, _ := json.Marshal(listed.Tools[0].OutputSchema)
	wantText(t, string(input), `"enum":["bug","idea"]`, `"enum":[1,2,null]`, `"maximum":10,"minimum":1`, `"maxLength":3,"minLength":2`,
		`"items":{"pattern":"^[a-z]+$","type":"string"},"maxItems":2,"minItems":1`)
	wantNoText(t, string(output), "enum")

	const good = `{"kind":"bug","level":2,"count":10,"title":"äöü","tags":["a"]}`
	wantEqual(t, call(t, session, "limited", good), good)
	wantEqual(t, call(t, session, "limited", `{"kind":"idea","level":null}`), `{"kind":"idea"}`)
	for _, bad := range []string{`"kind":"Bug"`, `"level":3`, `"count":0`, `"count":11`, `"title":"a"`, `"title":"abcd"`, `"tags":[]`, `"tags":["a","b","c"]`, `"tags":["a\n"]`} {
		wantText(t, call(t, session, "limited", `{"kind":"bug",`+bad+`}`), code("invalid_input"))
	}
}

func faultOf[In any]() string {
	_, err := mcpadapter.NewHandler(config{}, newTool("faulty", readSpec, echo[In]))
	return fmt.Sprint(err)
}

func TestFaultyLimitIsRefused(t *testing.T) {
	wantText(t, faultOf[struct {
		A bool `enum:"true"`
	}](), ".A: the tag enum is for a field of type string or integer or number")
	wantText(t, faultOf[struct {
		A string `pattern:"("`
	}](), "the tag pattern: error parsing regexp")
	wantText(t, faultOf[struct {
		A int `maximum:"ten"`
	}](), `"ten" is not a number`)
	wantText(t, faultOf[struct {
		A string `minLength:"3" maxLength:"2"`
	}](), "minLength is above maxLength")
}

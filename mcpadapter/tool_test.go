package mcpadapter_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

func listed(t *testing.T, session *mcp.ClientSession, name string) string {
	t.Helper()
	for tool, err := range session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		if tool.Name == name {
			text, _ := json.Marshal(tool)
			return string(text)
		}
	}
	return "not listed"
}

func TestListing(t *testing.T) {
	search := implement("search", readSpec, echo[none])
	a := start(t, nil, mcpadapter.ToTool(search.Contract(), mcpadapter.Options{Title: "Search", Idempotent: true, OpenWorld: true}, search.Run))
	session := a.connect(stateless, token("ann"), nil)
	wantText(t, listed(t, session, "search"),
		`"annotations":{"destructiveHint":false,"idempotentHint":true,"openWorldHint":true,"readOnlyHint":true,"title":"Search"}`,
		`"description":"Read a thing."`,
		`"inputSchema":{"additionalProperties":false,"properties":{},"type":"object"}`)
	wantText(t, listed(t, session, "remove"),
		`"annotations":{"destructiveHint":true,"idempotentHint":false,"openWorldHint":false,"readOnlyHint":false}`,
		`"required":["id"]`, `"required":["viewer","id"]`)
}

func TestInputIsValidatedBeforeAnythingRuns(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		a := start(t, nil)
		session := a.connect(version, token("ann"), approving())
		for arguments, cause := range map[string]string{
			`{}`:                         "id",
			`null`:                       "id",
			`[1]`:                        "object",
			`{"id":"1"}`:                 "integer",
			`{"id":null}`:                "integer",
			`{"id":1.5}`:                 "integer",
			`{"id":1.00000000000000001}`: "int64",
			`{"id":9223372036854775808}`: "int64",
			`{"id":1e300}`:               "int64",
			`{"id":1e-999999999}`:        "int64",
			`{"id":1,"ID":2}`:            "ID",
			`{"id":1,"note":2}`:          "note",
			`{"id":"` + strings.Repeat("é", 1e5) + `"}`: "integer",
		} {
			got := call(t, session, "remove", arguments)
			wantText(t, got, code("invalid_input"), cause)
			wantEqual(t, len(got) < 1000, true)
		}
		beyondFloat := strings.Replace(callBody("remove"), `{"id":1}`, `{"id":1e999999999}`, 1) // the client would not send it
		wantText(t, a.post(token("ann"), beyondFloat, a.openSession(token("ann"))...).body, "invalid_input")
		wantEqual(t, a.callers.Load(), 0)
	})
}

func TestNumbersArriveExact(t *testing.T) {
	type numbers struct {
		Signed   int64   `json:"signed,omitempty"`
		Unsigned uint64  `json:"unsigned,omitempty"`
		Float    float64 `json:"float,omitempty"`
		Any      any     `json:"any,omitempty"`
	}
	bothGenerations(t, func(t *testing.T, version string) {
		session := start(t, nil, newTool("echo", readSpec, echo[numbers])).connect(version, token("ann"), nil)
		exact := `{"signed":-9223372036854775807,"unsigned":18446744073709551615,"float":0.1,"any":[123456789012345678901234567890]}`
		for arguments, want := range map[string]string{
			exact:                           exact,
			`{"signed":9007199254740993.0}`: `{"signed":9007199254740993}`,
			`{"signed":1e3,"unsigned":0.0}`: `{"signed":1000}`,
			`{"signed":"x","signed":2}`:     `{"signed":2}`,
		} {
			wantEqual(t, call(t, session, "echo", arguments), want)
		}
	})
}

// The official client rounds structured content, so this reads the wire.
func TestStructuredContentIsExact(t *testing.T) {
	a := start(t, nil)
	body := strings.Replace(callBody("look"), `{"id":1}`, `{"id":9007199254740993}`, 1)
	wantText(t, a.post(token("ann"), body, a.openSession(token("ann"))...).body, `"structuredContent":{"viewer":"ann","id":9007199254740993}`)
}

func TestSchemasFollowEncodingJSON(t *testing.T) {
	type odd struct {
		thing
		Quoted  int64           `json:"quoted,string"`
		Bytes   []byte          `json:"bytes"`
		Address netip.Addr      `json:"address"`
		When    *time.Time      `json:"when"`
		Raw     json.RawMessage `json:"raw"`
		Number  json.Number     `json:"number"`
		Counts  map[string]int  `json:"counts"`
		List    []netip.Addr    `json:"list"`
		Hidden  string          `json:"-"`
	}
	session := start(t, nil, newTool("echo", readSpec, echo[odd])).connect(stateless, token("ann"), nil)
	for _, value := range []string{
		`{"id":1,"quoted":"2","bytes":"AQ==","address":"127.0.0.1","when":"2026-01-02T03:04:05Z","raw":{"a":[1]},"number":1.5,"counts":{"a":1},"list":["::1"]}`,
		`{"id":0,"quoted":"0","bytes":null,"address":"","when":null,"raw":null,"number":0,"counts":null,"list":null}`,
	} {
		wantEqual(t, call(t, session, "echo", value), value)
	}
	wantText(t, listed(t, session, "echo"), `"raw":{"description":"any JSON value"}`, `"address":{"type":"string"}`)
}

func returning[View any](name string, view View) tool {
	return newTool(name, readSpec, func(context.Context, string, none) (View, error) { return view, nil })
}

func TestOutputIsAnObjectThatFitsItsSchema(t *testing.T) {
	a := start(t, nil,
		returning("list", []int{1}), returning("text", "a"), returning("nil_map", map[string]int(nil)),
		returning("pointer", &thing{ID: 1}), returning("nil_pointer", (*thing)(nil)), returning("nan", math.NaN()))
	session := a.connect(withSession, token("ann"), nil)
	for name, want := range map[string]string{
		"list": `{"result":[1]}`, "text": `{"result":"a"}`, "nil_map": `{}`, "pointer": `{"id":1}`,
		"nil_pointer": code("internal"), "nan": code("internal"),
	} {
		wantText(t, call(t, session, name, `{}`), want)
	}
	wantText(t, listed(t, session, "text"), `"outputSchema":{"properties":{"result":{"type":"string"}},"required":["result"],"type":"object"}`)
	a.wantLogged("name=nil_pointer", "name=nan")
}

func TestErrorsAreMappedOnce(t *testing.T) {
	bothGenerations(t, func(t *testing.T, version string) {
		errMissing, errAwkward := errors.New("missing"), errors.New("awkward")
		causes := map[string]error{
			"mapped": errMissing, "forbidden": capability.ErrForbidden, "denied": capability.ErrApprovalDenied,
			"unmapped": errors.New("dial db"), "mapper panics": errAwkward,
		}
		a := start(t, func(cfg *config) {
			cfg.MapError = func(err error) *mcpadapter.ToolError {
				if errors.Is(err, errAwkward) {
					panic("hunter2 in the mapper")
				}
				if errors.Is(err, errMissing) {
					return &mcpadapter.ToolError{Code: "not_found", Message: "No such thing."}
				}
				return nil
			}
		}, newTool("fail", readSpec, func(_ context.Context, _ string, in thing) (none, error) {
			if in.Note == "panic" {
				panic("hunter2 in the handler")
			}
			return none{}, fmt.Errorf("hunter2: %w", causes[in.Note])
		}))
		session := a.connect(version, token("ann"), nil)
		for cause, want := range map[string]string{
			"mapped": "not_found", "forbidden": "forbidden", "denied": "approval_denied",
			"unmapped": "internal", "panic": "internal", "mapper panics": "internal",
		} {
			got := call(t, session, "fail", `{"id":1,"note":"`+cause+`"}`)
			wantText(t, got, code(want), `"message":"`)
			wantNoText(t, got, "hunter2")
			wantText(t, call(t, session, "look", `{"id":1}`), `"ann"`)
		}
		a.wantLogged("hunter2: dial db", "hunter2 in the handler", "hunter2 in the mapper", "tool_test.go")
		wantNoText(t, a.log.String(), "hunter2: missing")
	})
}

func TestGatesComeBeforeAHandlerThatSkipsRun(t *testing.T) {
	contract := capability.DefineContract[none, none]("careless", removeSpec)
	a := start(t, nil, mcpadapter.ToTool(contract, mcpadapter.Options{}, func(context.Context, caller, none) (none, error) {
		t.Error("the handler ran")
		return none{}, nil
	}))
	wantText(t, call(t, a.connect(stateless, token("reader"), approving()), "careless", `{}`), code("forbidden"))
	wantText(t, call(t, a.connect(stateless, token("ann"), nil), "careless", `{}`), code("approval_denied"))
}

func TestHandlersCallerRunsNoOtherContract(t *testing.T) {
	other := implement("other", readSpec, look)
	a := start(t, nil, mcpadapter.ToTool(capability.DefineContract[thing, seen]("own", readSpec), mcpadapter.Options{}, other.Run))
	wantText(t, call(t, a.connect(stateless, token("ann"), nil), "own", `{"id":1}`), code("forbidden"))
}

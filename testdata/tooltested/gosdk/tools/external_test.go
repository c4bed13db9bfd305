package tools_test

import (
	"testing"

	. "github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/cases/tooltested/gosdk/tools"
)

func call(t *testing.T, name string) {
	_, _ = tools.Session.CallTool(t.Context(), &CallToolParams{Name: name, Arguments: map[string]any{"of": "argument"}})
}

func TestNamed(t *testing.T) {
	if testing.Short() {
		t.Skip()
	}
	call(t, "named")
	call(t, tools.NameConstant)
}

func TestTable(t *testing.T) {
	for _, c := range []struct{ suffix string }{{"one"}, {"two"}} {
		t.Run(c.suffix, func(t *testing.T) { call(t, "table_"+c.suffix) })
	}
}

func TestSkipped(t *testing.T) {
	t.Skip("broken")
	call(t, "skipped")
}

func neverCalled(t *testing.T) { call(t, "dead") }

type suite struct{ t *testing.T }

func (s *suite) TestInSuite() { call(s.t, "suite") }

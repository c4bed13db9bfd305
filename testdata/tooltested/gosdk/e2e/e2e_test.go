package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"example.com/cases/tooltested/gosdk/helper"
)

func TestFar(t *testing.T) { helper.Call(nil, "far") }

func TestByHand(t *testing.T) {
	_ = strings.NewReader(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q}}`, "text"))
	_ = json.NewEncoder(io.Discard).Encode(map[string]any{"method": "tools/call", "params": map[string]any{"name": "encoded"}})
}

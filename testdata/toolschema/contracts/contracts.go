// Schemas that mcpadapter infers.
package contracts

import (
	"context"
	"encoding/json"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

type Fine struct {
	Value   any             `json:"value,omitempty" jsonschema:"Optional value"`
	Raw     json.RawMessage `json:"raw"`
	Content []byte          `json:"content"`
}

type Base struct{ ID string }

type Faulty struct {
	*Base        // want `type-refused: .*refuses this embedded field`
	Limit int    `json:"limit,omitempty" jsonschema:"maximum=5"` // want `tag-refused: tool "faulty": .*the server does not start`
	Note  string `jsonschema:"A note. May be omitted."`          // want `optional-required`
}

func tool[In, View any](name string) mcpadapter.Tool[string] {
	contract := capability.DefineContract[In, int](name, capability.Spec{Description: "A tool.", Permission: "things:read"})
	return mcpadapter.ToTool(contract, mcpadapter.Options{}, func(context.Context, capability.Caller[string], In) (View, error) {
		return *new(View), nil
	})
}

func Tools() []mcpadapter.Tool[string] {
	return []mcpadapter.Tool[string]{
		tool[Fine, []Fine]("fine"),
		tool[struct{}, any]("empty"),
		tool[Faulty, Fine]("faulty"),
		tool[[]string, Fine]("list"), // want `root-type: tool "list"`
	}
}

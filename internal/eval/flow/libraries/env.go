package libraries

import (
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

const envPackage = "github.com/caarlos0/env"

// envModel returns the model of a function of caarlos0/env, or nil.
func envModel(sym *flow.Symbol) flow.Model {
	switch {
	case strings.HasPrefix(sym.Name, "ParseAs"):
		return parseAs
	case sym.Name == "Must":
		return mustParse
	}
	return nil
}

// parseAs models caarlos0/env's function of that name, which fills in a struct of its own.
func parseAs(m *flow.Machine, c *flow.Call) *flow.Value {
	c.Result = m.Results(c)
	config := m.NewVariable(c.Result.Nth(0).Type).Pointer()
	m.FillFrom(c, []*flow.Value{config})
	return flow.NewTuple(m.Here().Deref(config), c.Result.Nth(1))
}

// mustParse models caarlos0/env's Must, which panics on an error.
func mustParse(m *flow.Machine, c *flow.Call) *flow.Value {
	if succeeds, _ := m.Branch(m.IsZero(c.Arg(1))); succeeds != nil {
		m.GoOnUnder(succeeds)
	}
	return c.Arg(0)
}

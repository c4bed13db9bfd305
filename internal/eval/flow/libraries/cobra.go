package libraries

import "github.com/mcplint/mcplint/internal/eval/flow"

const cobraPackage = "github.com/spf13/cobra"

func cobraModel(sym *flow.Symbol) flow.Model {
	switch sym.ID {
	case cobraPackage + ".OnInitialize":
		return onInitialize
	case cobraPackage + ".Command.AddCommand":
		return addCommands
	}
	return nil
}

func onInitialize(m *flow.Machine, c *flow.Call) *flow.Value {
	for _, hook := range c.Items(c.Arg(0)) {
		m.ParkHook(hook.Value)
	}
	return nil
}

// addCommands notes which command of cobra's is the parent of which.
func addCommands(m *flow.Machine, c *flow.Call) *flow.Value {
	for _, child := range c.Items(c.Arg(0)) {
		if command, ok := child.Value.Only(); ok && command.Kind == flow.Pointer && c.Receiver().Kind == flow.Pointer {
			m.NoteSubcommand(command.Obj, c.Receiver().Obj)
		}
	}
	return nil
}

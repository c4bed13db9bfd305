package flow

import "strings"

func commandModels() map[string]Model {
	const cobra = "github.com/spf13/cobra."
	return map[string]Model{cobra + "OnInitialize": onInitialize, cobra + "Command.AddCommand": addCommands}
}

// preparesCommand reports whether a field, of cobra's or of urfave/cli's, holds a hook that runs before a command.
func preparesCommand(field string) bool {
	return strings.HasPrefix(field, "PersistentPre") || field == "Before"
}

func onInitialize(m *Machine, c *Call) *Value {
	for _, hook := range c.Items(c.Arg(0)) {
		m.parked = append(m.parked, parkedFunc{fn: hook.Value, prepares: true})
	}
	return nil
}

// addCommands notes which command of cobra's is the parent of which.
func addCommands(m *Machine, c *Call) *Value {
	for _, child := range c.Items(c.Arg(0)) {
		if command, ok := child.Value.Only(); ok && command.Kind == Pointer && c.Receiver().Kind == Pointer {
			m.parents[command.Obj] = c.Receiver().Obj
		}
	}
	return nil
}

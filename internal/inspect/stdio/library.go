package stdio

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
)

const (
	stdout       = "os.Stdout"
	cobraCommand = "github.com/spf13/cobra.Command."
)

// printers are the functions that write to stdout without being told to, by package.
var printers = map[string][]string{
	"fmt":                             {"Print", "Printf", "Println"},
	"github.com/davecgh/go-spew/spew": {"Dump", "Print", "Printf", "Println"},
	"github.com/kr/pretty":            {"Print", "Printf", "Println"},
	"github.com/k0kubun/pp/v3":        {"Print", "Printf", "Println"},
	"github.com/fatih/color": {
		"Print", "Printf", "Println", "Black", "Blue", "Cyan", "Green", "Magenta", "Red", "White", "Yellow",
	},
}

// stdoutMakers return stdout, or a logger on it.
var stdoutMakers = []string{
	cobraCommand + "OutOrStdout", "github.com/mattn/go-colorable.NewColorableStdout",
	"go.uber.org/zap.NewExample",
}

// stdoutVariables hold stdout.
var stdoutVariables = []string{stdout, "github.com/fatih/color.Output"}

// commandLinePackages parse a program's arguments.
var commandLinePackages = []string{
	"flag", "github.com/spf13/pflag", "github.com/spf13/cobra", "github.com/urfave/cli",
	"github.com/alecthomas/kong", "github.com/alecthomas/kingpin", "github.com/peterbourgon/ff",
}

// isLogging reports whether a package is a logging library.
func isLogging(pkg string) bool {
	return slices.ContainsFunc(strings.Split(pkg, "/"), func(element string) bool { return names.LoggingPackage[element] })
}

// startsProcess reports whether a call starts its receiver as a process with the streams that it has.
func startsProcess(call *flow.Call) bool {
	return call.ID == "os/exec.Cmd.Run" || call.ID == "os/exec.Cmd.Start"
}

// pathsOpened returns the names of the files that a call opens for writing.
func pathsOpened(call *flow.Call) []*flow.Value {
	list := flow.Nil()
	switch call.ID {
	case "os.OpenFile", "os.Create":
		return call.Args[:1]
	case "go.uber.org/zap.Open":
		list = call.Arg(0)
	case "go.uber.org/zap.Config.Build":
		list = call.Field(call.Receiver(), "OutputPaths")
	}
	var paths []*flow.Value
	for _, item := range call.Items(list) {
		paths = append(paths, flow.Choose(flow.Alt{Value: item.Value, When: item.When}, flow.Alt{Value: flow.Nil(), When: call.Cond}))
	}
	return paths
}

// namesStdout reports whether a path that call opens is stdout.
func namesStdout(call *flow.Call, path string) bool {
	return path == "/dev/stdout" || path == "stdout" && call.Pkg != "os"
}

// Package vet speaks the protocol of "go vet -vettool".
//
// It stands in for x/tools' unitchecker, which type-checks every dependency from
// source. Here a foreign package costs one empty file, and own packages read their
// imports from the export data that the go command has already compiled.
package vet

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/rule"
)

// IsCall reports whether the arguments are the go command's.
func IsCall(args []string) bool {
	return slices.Equal(args, []string{"-V=full"}) || slices.Equal(args, []string{"-flags"}) ||
		len(args) > 0 && strings.HasSuffix(args[len(args)-1], "vet.cfg")
}

type tool struct {
	rules           rule.Set
	opener          project.Opener
	json, fix, diff bool
}

// Main answers one call and returns the exit code.
func Main(args []string, rules rule.Set) int {
	t := &tool{rules: rules, opener: project.Opener{Known: rules.Names()}}
	flags := flag.NewFlagSet("mcplint", flag.ExitOnError)
	flags.BoolVar(&t.json, "json", false, "write diagnostics as JSON")
	flags.BoolVar(&t.fix, "fix", false, "apply the safe fixes")
	flags.BoolVar(&t.diff, "diff", false, "with -fix, print the fixes as a diff instead")
	flags.Var(&t.opener.Preset, "preset", "house or audit, in place of the preset in the settings")

	var err error
	switch args[0] {
	case "-V=full":
		err = printIdentity()
	case "-flags":
		err = printFlags(flags)
	default:
		if err = flags.Parse(args); err == nil {
			err = t.run(flags.Arg(0))
		}
	}
	// The go command would cache an error that came in the JSON as a pass, so errors fail the tool.
	if err != nil {
		fmt.Fprintln(os.Stderr, "mcplint:", err)
		return 1
	}
	return 0
}

func printFlags(flags *flag.FlagSet) error {
	type description struct {
		Name, Usage string
		Bool        bool
	}
	var all []description
	flags.VisitAll(func(f *flag.Flag) {
		_, isBool := f.Value.(interface{ IsBoolFlag() bool })
		all = append(all, description{f.Name, f.Usage, isBool})
	})
	return json.NewEncoder(os.Stdout).Encode(all)
}

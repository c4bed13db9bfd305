package cli

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/project/config"
)

// loadFlags choose the code to read and the checks to run on it.
type loadFlags struct {
	tags   string
	preset config.Preset
	// oneBuild leaves out the builds that the settings list, for a command that is about one binary.
	oneBuild bool
}

func (f *loadFlags) declareTags(flags *flag.FlagSet) {
	flags.StringVar(&f.tags, "tags", "", "a comma-separated `LIST` of build tags")
}

func (f *loadFlags) declarePreset(flags *flag.FlagSet) {
	flags.Var(&f.preset, "preset", "the `PRESET`, house or audit, in place of the one that is set or that fits")
}

// choice declares a flag that takes one of the values. The first is the default.
func choice(flags *flag.FlagSet, name, usage string, values ...string) *string {
	chosen := values[0]
	list := strings.Join(values, ", ")
	flags.Func(name, fmt.Sprintf("%s: %s (default %s)", usage, list, chosen), func(value string) error {
		if !slices.Contains(values, value) {
			return fmt.Errorf("use one of %s", list)
		}
		chosen = value
		return nil
	})
	return &chosen
}

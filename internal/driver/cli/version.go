package cli

import (
	"flag"
	"fmt"
	"runtime"

	"github.com/mcplint/mcplint/internal/driver/version"
	"github.com/mcplint/mcplint/internal/load/cache"
)

var versionCommand = &command{
	name:    "version",
	summary: "tell which build this is",
	doc: `Version prints mcplint's version, a digest of the binary, and the Go release that
built it, which is the newest whose code it can read.

Example:
  mcplint version`,
	flags: func(*flag.FlagSet) action { return printVersion },
}

func printVersion(app *app, _ []string) (exitCode, error) {
	digest, err := cache.Program()
	if err != nil {
		return exitUnchecked, err
	}
	_, err = fmt.Fprintf(app.stdout, "mcplint %s (build %.12s, %s, %s/%s)\n", version.String(), digest, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return exitClean, err
}

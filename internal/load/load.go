// Package load turns a Go module into package summaries, without compiling it.
//
// The go command supplies metadata only. Dependencies are reduced to the
// declarations behind their API and type-checked from source. Own packages see
// every import through export data, whether that was made just now or came from
// the cache, so the cache cannot change a summary.
package load

import (
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/summary"
)

// Config says what to load.
type Config struct {
	Dir      string   // where patterns are resolved; the working directory if empty
	Patterns []string // ./... if empty
	Tags     []string
	Env      []string // added to the go command's, to choose a platform
	Analyze  []string // dependency modules that count as own code
	Cache    *cache.Cache
	// Lenient lists a pattern that matches nothing in [Listing.Unmatched], where it would be an error.
	Lenient bool
	// Progress, if set, is called as own packages are finished, one call at a time.
	Progress func(done, total int)
}

// A Module holds own packages.
type Module struct {
	Path, Dir, GoMod string
	Version          string // of a dependency
	Main             bool
}

// A Package is a package of own code.
type Package struct {
	Path, Name, Dir string
	Module          *Module
	Matched         bool     // the patterns name it
	Imports         []string // sorted
	TestImports     []string // of in-package and external tests, sorted
	Files           []string // absolute, without tests
	TestFiles       []string // absolute
	IgnoredFiles    []string // absolute; build constraints leave them out

	// Set only in a [Result].
	ForTest string // for a package with tests, the path of the package under test
	Summary *summary.Package
}

// A Result holds the packages that could be summarised, imports first, and tells why the others could not.
type Result struct {
	Packages []*Package
	Problems []Problem
}

// A Problem is a package that was skipped.
type Problem struct {
	Package string
	Matched bool
	Reason  string
}

func (p Problem) String() string { return "skipped " + p.Package + ": " + p.Reason }

package summary

// Tests is the test code of the main modules.
type Tests struct {
	// Packages holds each package's own tests, under the same
	// path, and its external tests under that path with "_test" appended.
	Packages []*Package
	// Unread lists the test files that are in none of them.
	Unread []UnreadFile
}

// An UnreadFile is a test file that could not be summarised.
type UnreadFile struct {
	Name    string // absolute
	Package string // the path of the package in its folder
	Hidden  bool   // by a build constraint; else it is broken
	Reason  string // completes "the file ..."
}

// A TestFilter picks the tests of a package, given that package with what its tests import, and their files.
type TestFilter func(paths, files []string) bool

// AllTests is the filter that picks every package's.
func AllTests(_, _ []string) bool { return true }

// Package version tells which build of mcplint is running.
package version

import "runtime/debug"

// release is set by the linker in a release archive.
var release string

// String returns the release, or else the module version that the go command recorded.
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

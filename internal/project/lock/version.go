package lock

import (
	"strconv"
	"strings"

	"golang.org/x/mod/semver"
)

func withV(version string) string { return "v" + strings.TrimPrefix(version, "v") }

// IsSemantic reports whether a version is one that a major version can be read from.
func IsSemantic(version string) bool { return semver.IsValid(withV(version)) }

func compareVersions(a, b string) int { return semver.Compare(withV(a), withV(b)) }

// major counts a version that is not semantic as 0.
func major(version string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(semver.Major(withV(version)), "v"))
	return n
}

package load

import (
	"errors"
	"fmt"
	"go/version"
	"runtime"
	"strings"
)

// binaryGo is the Go that this binary was built with.
var binaryGo = runtime.Version()

// newerThanBinary reports whether goVersion is of a later release than the type checker in this binary.
func newerThanBinary(goVersion string) bool {
	own := language(binaryGo)
	return own != "" && version.Compare(language(goVersion), own) > 0
}

// language reduces a version such as "go1.26.2 X:jsonv2" to "go1.26".
func language(goVersion string) string {
	goVersion, _, _ = strings.Cut(strings.TrimPrefix(goVersion, "devel "), " ")
	return version.Lang(goVersion)
}

func newerGoError(subject, needed string) error {
	return fmt.Errorf("%s needs %s, but this mcplint was built with %s; rebuild it with the newer Go "+
		"(go install ./cmd/mcplint in its clone), or add it to your module with go get -tool",
		subject, language(needed), binaryGo)
}

// blamesNewerGo reports whether a newer toolchain would explain why u failed.
func (l *Listing) blamesNewerGo(u *unit) bool {
	if unknown, ok := errors.AsType[*unknownTypeError](u.err); ok {
		n := l.graph.nodes[unknown.object.Pkg().Path()]
		return n != nil && n.Standard
	}
	return u.err != nil && strings.Contains(u.err.Error(), "requires newer Go version")
}

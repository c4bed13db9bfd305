package load

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// A unit is own code that is checked as one: a package, its in-package
// tests, or its external tests.
type unit struct {
	node     *node
	path     string
	files    []string
	cgo      bool // the node's cgo files belong to it too
	tests    bool
	imported bool // another unit needs its API

	// base is the package of in-package tests, which are checked beside its declarations alone.
	base *unit

	own     []*unit // the imports that are own code
	foreign []*node // the others

	// ready is closed when api, shape and broken are set, which importers wait for.
	ready  chan struct{}
	api    func() exportData
	shape  shape
	broken bool

	summary *summary.Package
	err     error
}

func (u *unit) publish(api func() exportData, s shape, broken bool) {
	u.api, u.shape, u.broken = api, s, broken
	close(u.ready)
}

// read returns the text of one of the unit's files.
func (u *unit) read(name string) ([]byte, error) {
	data, _, err := u.node.read(name)
	if u.outlines(name) {
		data = strip(data)
	}
	return data, err
}

// outlines reports whether the unit needs only the declarations of a file.
func (u *unit) outlines(name string) bool {
	return u.base != nil && !strings.HasSuffix(name, "_test.go")
}

// sources returns the parts of a key that stand for the unit's files, and the exported identifiers in those.
func (u *unit) sources() (parts []string, identifiers map[string]bool) {
	parts, identifiers = append([]string{u.node.Dir, u.node.goVersion()}, u.node.embeddedTexts()...), map[string]bool{}
	if u.cgo {
		parts = u.node.identity()
	}
	for _, name := range slices.Concat(u.files, u.node.CgoFiles) {
		text, _ := u.read(name) // the error comes up again when it is parsed
		if addExported(identifiers, text); u.outlines(name) {
			parts = append(parts, name, string(text))
		} else {
			parts = append(parts, u.node.digests([]string{name})...)
		}
	}
	return parts, identifiers
}

// external reports whether u holds a package's external tests.
func (u *unit) external() bool { return u.path != u.node.ImportPath }

// An entry is what the cache holds of a unit, beside its export data.
type entry struct {
	Shape   shape
	Summary *summary.Package
}

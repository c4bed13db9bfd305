package load

import (
	"crypto/sha256"
	"encoding/binary"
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

	// ready is closed when api, apiSum and broken are set, which importers wait for.
	ready  chan struct{}
	api    exportData
	apiSum [sha256.Size]byte
	broken bool

	summary *summary.Package
	err     error
}

func (u *unit) publish(api exportData, broken bool) {
	u.api, u.apiSum, u.broken = api, sha256.Sum256(api.data), broken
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

// digests returns the parts of a key that stand for the unit's files.
func (u *unit) digests() []string {
	if u.base == nil || u.cgo {
		return append(u.node.identity(), u.node.digests(u.files)...)
	}
	parts := append([]string{u.node.Dir, u.node.goVersion()}, u.node.digests(u.node.TestGoFiles)...)
	for _, name := range u.node.GoFiles {
		outline, _ := u.read(name) // if it cannot be read, the base is broken
		parts = append(parts, name, string(outline))
	}
	return parts
}

// external reports whether u holds a package's external tests.
func (u *unit) external() bool { return u.path != u.node.ImportPath }

// encodeEntry joins a unit's API and summary into one cache entry.
func encodeEntry(api []byte, s *summary.Package) ([]byte, error) {
	encoded, err := s.Encode()
	return slices.Concat(binary.AppendUvarint(nil, uint64(len(api))), api, encoded), err
}

func splitEntry(entry []byte) (api, encodedSummary []byte) {
	size, start := binary.Uvarint(entry)
	end := start + int(size)
	return slices.Clone(entry[start:end]), entry[end:]
}

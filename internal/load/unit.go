package load

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/mcplint/mcplint/internal/summary"
)

// A unit is own code that is checked as one: a package, a package with its
// in-package tests, or its external tests.
type unit struct {
	node     *node
	path     string
	files    []string
	cgo      bool // the node's cgo files belong to it too
	tests    bool
	imported bool // another unit needs its API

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

package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"honnef.co/go/tools/go/buildid"
)

// A Key is a digest of everything that an entry depends on.
type Key [sha256.Size]byte

// NewKey digests parts. Moving text from one part to the next changes the key.
func NewKey(parts ...string) Key {
	var data []byte
	for _, part := range parts {
		data = append(binary.AppendUvarint(data, uint64(len(part))), part...)
	}
	return sha256.Sum256(data)
}

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// Program returns a digest of the running binary.
func Program() (Key, error) { return program() }

var program = sync.OnceValues(func() (Key, error) {
	name, err := os.Executable()
	if err != nil {
		return Key{}, fmt.Errorf("finding the mcplint binary: %w", err)
	}
	// The go command's own ID ends in a digest of the contents. Other build systems leave it out or fix it.
	if id, err := buildid.ReadFile(name); err == nil && strings.Count(id, "/") == 3 {
		return NewKey(id), nil
	}
	file, err := os.Open(name)
	if err != nil {
		return Key{}, fmt.Errorf("reading the mcplint binary: %w", err)
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return Key{}, fmt.Errorf("reading the mcplint binary: %w", err)
	}
	return Key(hash.Sum(nil)), nil
})

package summary

import (
	"bytes"
	"encoding/gob"
	"fmt"
)

// Encode serialises p. Equal packages give equal bytes. The format is private
// to one build of mcplint.
func (p *Package) Encode() ([]byte, error) {
	var buf bytes.Buffer
	if err := gob.NewEncoder(&buf).Encode(p); err != nil {
		return nil, fmt.Errorf("encoding the summary of %s: %w", p.Path, err)
	}
	return buf.Bytes(), nil
}

// Decode is the inverse of [Package.Encode].
func Decode(data []byte) (*Package, error) {
	p := new(Package)
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(p); err != nil {
		return nil, fmt.Errorf("decoding a package summary: %w", err)
	}
	return p.Link(), nil
}

// Package spelling holds a text that a program puts together, piece by piece.
package spelling

import (
	"strings"

	"github.com/mcplint/mcplint/internal/summary"
)

// A Text is one way in which a string may be put together.
type Text []Piece

// A Piece is a constant, or a part that is only known at run time.
type Piece struct {
	Text string           // a [words.Hole] if it is not known
	Pos  summary.Position // where it is written, if that is known
	// Source names the setting or the field of text that it is read from, or is empty.
	Source string
}

func (t Text) String() string {
	var whole strings.Builder
	for _, piece := range t {
		whole.WriteString(piece.Text)
	}
	return whole.String()
}

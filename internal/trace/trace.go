// Package trace answers the small questions about a run that several of its readers have.
package trace

import (
	"cmp"

	"github.com/mcplint/mcplint/internal/flow"
)

// Within reports whether a point lies in a frame, or in anything that the frame calls.
func Within(site flow.Site, frame *flow.Frame) bool {
	return site.Inside(func(f *flow.Frame) bool { return f == frame }) != nil
}

// Spells reports whether a constant is written in the function of a frame.
func Spells(f *flow.Frame, constant *flow.Value) bool {
	for i := range f.Func.Consts {
		if constant.Origin != nil && &f.Func.Consts[i] == constant.Origin.Const {
			return true
		}
	}
	return false
}

// Speller returns the innermost frame around a point that spells a constant, or else that of the point.
func Speller(site flow.Site, constant *flow.Value) *flow.Frame {
	return cmp.Or(site.Inside(func(f *flow.Frame) bool { return Spells(f, constant) }), site.Frame)
}

// OriginAt returns where the part of a text that holds a byte of its spelling is written, or else any part, or nil.
func OriginAt(text flow.Text, offset int) *flow.Origin {
	for i, part := range text {
		if offset -= len(text[i : i+1].String()); offset < 0 && part.Kind == flow.String && part.Origin != nil {
			return part.Origin
		}
	}
	return text.Origin()
}

package verify

import (
	"encoding/binary"
	"slices"
)

// A message is one of protobuf, as it is sent. The linter links no library for that, and needs only texts and small numbers.
type message []byte

// each calls visit for every field that is a number or has a length. It stops at anything malformed.
func (m message) each(visit func(field, number uint64, content message)) {
	const varint, fixed64, withLength, fixed32 = 0, 1, 2, 5
	next := func() (uint64, bool) {
		n, size := binary.Uvarint(m)
		m = m[max(0, size):]
		return n, size > 0
	}
	for tag, ok := next(); ok; tag, ok = next() {
		var number, size uint64
		switch tag & 7 {
		case varint:
			number, ok = next()
		case withLength:
			size, ok = next()
		case fixed64:
			size = 8
		case fixed32:
			size = 4
		default:
			return
		}
		if !ok || size > uint64(len(m)) {
			return
		}
		visit(tag>>3, number, m[:size])
		m = m[size:]
	}
}

func (m message) all(field uint64) (parts []message) {
	m.each(func(f, _ uint64, content message) {
		if f == field {
			parts = append(parts, content)
		}
	})
	return parts
}

func (m message) part(field uint64) message { return slices.Concat(m.all(field)...) }

func (m message) text(field uint64) string { return string(m.part(field)) }

func (m message) number(field uint64) (last uint64) {
	m.each(func(f, number uint64, _ message) {
		if f == field {
			last = number
		}
	})
	return last
}

// textField returns a message with one field.
func textField(field uint64, text string) message {
	return append(binary.AppendUvarint(binary.AppendUvarint(nil, field<<3|2), uint64(len(text))), text...)
}

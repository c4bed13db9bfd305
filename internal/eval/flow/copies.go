package flow

// A struct may be a copy of any of several others, each of which is a copy again. One read of
// its field would then follow ever more ways back, unless it remembers where it has been.

const (
	fewCopies = 16    // reads that are not worth remembering
	maxCopies = 2_000 // after which the rest are unknown
)

// copyReads is the state of one such read.
type copyReads struct {
	depth, count int
	found        map[copyRead]*Value
}

type copyRead struct {
	field *Object
	time  int64
	at    *Cond
}

// read returns what a field held when the struct was copied.
func (c *copyReads) read(field *Object, copied *Value) *Value {
	key := copyRead{field, copied.born, copied.cond}
	if v := c.found[key]; v != nil {
		return v
	}
	if c.count++; c.count > maxCopies {
		return field.anything()
	}
	c.depth++
	v := field.read(key.time, key.at)
	switch c.depth--; {
	case c.depth == 0:
		c.count, c.found = 0, nil
	case c.found != nil:
		c.found[key] = v
	case c.count > fewCopies:
		c.found = map[copyRead]*Value{key: v}
	}
	return v
}

package bdd

// A triple is a key of a [memo]. Its first part is never 0.
type triple [3]Formula

// A memo is a hash table with open addressing. Nearly all of a large formula's time goes
// to look-ups, and with these keys a built-in map takes several times as long.
type memo struct {
	slots []slot // a power of two of them, at most half in use
	count int
}

type slot struct {
	key   triple
	value Formula
}

// find returns the slot that has the key, or else the empty one where it belongs.
func (m *memo) find(key triple) *slot {
	const golden = 0x9e3779b97f4a7c15
	hash := ((uint64(key[0])*golden+uint64(key[1]))*golden + uint64(key[2])) * golden
	for i := hash >> 32; ; i++ {
		if s := &m.slots[i&uint64(len(m.slots)-1)]; s.key == key || s.key[0] == 0 {
			return s
		}
	}
}

func (m *memo) get(key triple) (Formula, bool) {
	if m.count == 0 {
		return False, false
	}
	s := m.find(key)
	return s.value, s.key[0] != 0
}

// put adds a key that is new.
func (m *memo) put(key triple, value Formula) {
	if old := m.slots; 2*m.count >= len(old) {
		m.slots = make([]slot, max(16, 4*len(old)))
		for _, s := range old {
			if s.key[0] != 0 {
				*m.find(s.key) = s
			}
		}
	}
	*m.find(key), m.count = slot{key, value}, m.count+1
}

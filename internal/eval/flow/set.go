package flow

import "slices"

// A Set needs no map while it is small, as most are.
type Set[T comparable] struct {
	few  [16]T
	n    int
	many map[T]struct{}
}

// Has reports whether x has been added.
func (s *Set[T]) Has(x T) bool {
	_, has := s.many[x]
	return has || slices.Contains(s.few[:s.n], x)
}

// Add reports whether x is new.
func (s *Set[T]) Add(x T) bool {
	switch {
	case slices.Contains(s.few[:s.n], x):
		return false
	case s.n < len(s.few):
		s.few[s.n], s.n = x, s.n+1
		return true
	case s.many == nil:
		s.many = map[T]struct{}{}
	}
	before := len(s.many)
	s.many[x] = struct{}{}
	return len(s.many) > before
}

func (s *Set[T]) clear() {
	clear(s.few[:s.n])
	if s.n = 0; len(s.many) > 2048 {
		s.many = nil // or each later use would pay to clear it
	}
	clear(s.many)
}

package flow

// Pure reports whether a library function is known to do no I/O, logging aside, and to leave its arguments alone.
func (s *Symbol) Pure() bool { return pure(s) }

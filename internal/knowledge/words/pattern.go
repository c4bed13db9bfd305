package words

import (
	"regexp"
	"sync"
)

// A Pattern is for a guess that whole words cannot make: one about a stem, the order or case
// of words, or a name that runs them together, as APIKEY and jwtauth do.
type Pattern struct {
	*regexp.Regexp
	known sync.Map // every call of a function is asked about
}

// PatternOf returns the pattern of a regular expression, which must be valid.
func PatternOf(expr string) *Pattern { return &Pattern{Regexp: regexp.MustCompile(expr)} }

// In reports whether the pattern occurs in a name.
func (p *Pattern) In(name string) bool {
	found, ok := p.known.Load(name)
	if !ok {
		found, _ = p.known.LoadOrStore(name, p.MatchString(name))
	}
	return found.(bool)
}

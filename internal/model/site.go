package model

import "github.com/mcplint/mcplint/internal/summary"

// A Site is a point of a run.
type Site struct {
	Pos summary.Position
	// Calls are the own functions that lead to it, outermost first.
	Calls []Step
}

// A Step is a function on the way to a site. The first stands where it is declared, the others where they are called.
type Step struct {
	Func string
	Pos  summary.Position
}

// Func names the function that the site lies in, or returns "".
func (s Site) Func() string {
	if len(s.Calls) == 0 {
		return ""
	}
	return s.Calls[len(s.Calls)-1].Func
}

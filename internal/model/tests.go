package model

// A TestVerdict tells whether some test exercises a tool.
type TestVerdict struct {
	Tested bool
	// Doubt is set if one may do so out of sight.
	Doubt *Doubt
}

package surface

import "github.com/mcplint/mcplint/internal/summary"

// syntax tells how code on an SDK is written, for fixes.
type syntax struct {
	hints      HintSyntax
	hintsSince string // the version from which they are written so
	// errorResult is the source of an error result, as a format for the qualifier of its package and the error's text.
	errorResult string
}

// A HintSyntax tells how code on an SDK writes a tool's hints, so that a fix can add them.
type HintSyntax struct {
	Package, PackageName string
	// ToolType has the field AnnotationsField, of AnnotationsType, with Fields in the order of [HintNames].
	ToolType, AnnotationsField, AnnotationsType string
	Fields                                      [4]string
	// Builder is the function that makes a tool from Options, in the same order.
	// It is empty where tools are struct literals.
	Builder string
	Options [4]string
}

// HintSyntax returns how hints are written on s, if that is known.
func (s *SDK) HintSyntax() (HintSyntax, bool) {
	return s.syntax.hints, s.syntax.hints.Package != "" && s.Since(s.syntax.hintsSince)
}

// ErrorResult returns the package that has the SDK's result type, and the source of an
// error result as a format, which takes that package's qualifier and the error's text. Both are empty if that is not known.
func (s *SDK) ErrorResult() (path, format string) {
	if s.syntax.errorResult == "" {
		return "", ""
	}
	return summary.PackageOf(s.result), s.syntax.errorResult
}

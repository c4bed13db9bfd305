package model

import (
	"strings"

	"golang.org/x/mod/semver"
)

// Adapter is the name of the SDK of a tool that was made by ToTool.
const Adapter = "mcpadapter"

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

// An SDK is a library that servers are written on, at the version that a module requires.
type SDK struct {
	Name    string
	Module  string
	Version string // empty if go.mod does not say; the newest is then assumed
	// Hints tells how they are written, from the version HintsSince. It is zero if that is not known.
	Hints      HintSyntax
	HintsSince string
	// Result is the type that a tool's handler returns. ErrorResult is the source of one that stands for
	// an error, as a format for the qualifier of its package and the error's text. It may be empty.
	Result, ErrorResult string
}

// Since reports whether the SDK is at least at the given version.
func (s *SDK) Since(version string) bool {
	return s.Version == "" || semver.Compare(s.Version, version) >= 0
}

// Owns reports whether a package is part of the SDK itself, rather than of the programs that come with it.
func (s *SDK) Owns(pkg string) bool {
	rest, ok := strings.CutPrefix(pkg, s.Module)
	if !ok || s.Module == "" || rest != "" && rest[0] != '/' {
		return false
	}
	return !strings.HasPrefix(rest, "/examples") && !strings.HasPrefix(rest, "/conformance")
}

// HintSyntax returns how hints are written on s, if that is known.
func (s *SDK) HintSyntax() (HintSyntax, bool) {
	return s.Hints, s.Hints.Package != "" && s.Since(s.HintsSince)
}

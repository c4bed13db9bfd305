package flow

import (
	"regexp"

	"github.com/mcplint/mcplint/internal/summary"
)

// Libraries tells a machine of code beyond the standard library.
type Libraries interface {
	Traits
	// Model returns the model of a function that has no body, or nil. Unlike with [Config.Describe],
	// the own methods that the function is handed may still run.
	Model(*Symbol) Model
	// CallUnknown returns the result of a call of a function value that is not known, if its arguments tell that, and else nil.
	CallUnknown(c *Call) *Value
	// BeforeFill is told of a call that is about to fill in what the targets point to.
	BeforeFill(m *Machine, c *Call, targets []*Value)
	// AfterFill is told once it has, and may change the call's results.
	AfterFill(m *Machine, c *Call, targets []*Value)
	// Stored is told of a store to a field of a type that is not described, and reports whether it has dealt with it.
	Stored(m *Machine, owner *summary.Type, field *Object, v *Value) bool
	// AddsNothing reports whether a call of a generated function can only do more of what its caller does, and gives no result.
	AddsNothing(fn *summary.Func, args []*Value) bool
	// EndRun drops what the models have kept of a run.
	EndRun()
}

// Traits are what the names of libraries' packages, functions and fields tell.
type Traits interface {
	// Pure reports whether a package's functions do no I/O, logging aside, and leave their arguments alone.
	Pure(pkg string) bool
	// Logs reports whether they may write a message.
	Logs(pkg string) bool
	// Decodes reports whether a function fills in its target from its arguments alone.
	Decodes(*Symbol) bool
	// LooksFor matches the methods that a function calls on a value which it takes as any. It is nil if Go's conventions hold.
	LooksFor(*Symbol) *regexp.Regexp
	// Formats reports whether it calls those that package fmt does.
	Formats(*Symbol) bool
	// OnlyCopies reports whether own methods of this name are generated, and do nothing else.
	OnlyCopies(method string) bool
	// Prepares reports whether a field holds a hook that runs before a command.
	Prepares(field string) bool
	// FillsWhole reports whether all that an empty map holds, once a library has filled it, derives from source.
	FillsWhole(table, source *Value) bool
}

type noLibraries struct{}

func (noLibraries) Model(*Symbol) Model                                  { return nil }
func (noLibraries) CallUnknown(*Call) *Value                             { return nil }
func (noLibraries) BeforeFill(*Machine, *Call, []*Value)                 {}
func (noLibraries) AfterFill(*Machine, *Call, []*Value)                  {}
func (noLibraries) Stored(*Machine, *summary.Type, *Object, *Value) bool { return false }
func (noLibraries) AddsNothing(*summary.Func, []*Value) bool             { return false }
func (noLibraries) EndRun()                                              {}
func (noLibraries) Pure(string) bool                                     { return false }
func (noLibraries) Logs(string) bool                                     { return false }
func (noLibraries) Decodes(*Symbol) bool                                 { return false }
func (noLibraries) LooksFor(*Symbol) *regexp.Regexp                      { return nil }
func (noLibraries) Formats(*Symbol) bool                                 { return false }
func (noLibraries) OnlyCopies(string) bool                               { return false }
func (noLibraries) Prepares(string) bool                                 { return false }
func (noLibraries) FillsWhole(_, _ *Value) bool                          { return false }

// libraryModel returns the model of a function that has no body, or nil.
func (m *Machine) libraryModel(sym *Symbol) Model {
	if model := standardModel(sym); model != nil {
		return model
	}
	return m.config.Libraries.Model(sym)
}

package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Tool is one definition of a tool, or of a resource or prompt.
type Tool struct {
	model.Definition
	SDK           *SDK
	Input, Output SchemaSource

	// Contract is set for a tool made by ToTool.
	Contract *Contract
	// Gates are those of the routes on which FromSDK has put it.
	Gates []model.Gate
	// Built is where the SDK's value was made or named, or where ToTool was called.
	Built flow.Site
	// Registrations is empty for a tool that was only built, as far as the model sees.
	Registrations []Registration

	// Handler is the function that the SDK is given. It is nil if it is not known.
	Handler *flow.Value
	// Typed says that the SDK decodes the arguments for the handler, and turns its errors into results.
	Typed bool
	// Foreign says that another library registers the tool, and may wrap its handler.
	Foreign bool
	call

	Model *Model // that found it
	// Value is the SDK's own, which is read as of At. It is nil for a tool made by ToTool.
	Value *flow.Value
	At    flow.Site

	// funcs are the own functions that its handler calls, each once. They outlast its run.
	funcs      []*summary.Func
	called     bool
	variants   map[Registration]*Tool
	variantOf  *Tool
	read       flow.Reading
	sealedWith int  // its registrations at the end of start-up
	extends    bool // a call has added to the surface
}

// A call is the trace of a tool's handler. It is zero before [Tool.Call] and after [Tool.Release].
type call struct {
	// Run is one call of the handler, with unknown arguments. It stays nil if Handler is.
	Run *flow.Run
	// Arguments is the value in Run that stands for the raw arguments, and
	// Decoded the one for a typed handler's input, if there is one.
	Arguments, Decoded *flow.Value
	// Request stands for the rest of the SDK's request, and Returns is what the handler gives the SDK.
	Request, Returns *flow.Value
	// UseCases are the capabilities that Run runs.
	UseCases []*UseCase

	answers memo
}

// Registered reports whether the model saw the tool added to a server.
func (t *Tool) Registered() bool { return len(t.Registrations) > 0 }

// IsTask reports whether the SDK runs the tool as a task, and past its middleware.
func (t *Tool) IsTask() bool {
	return slices.ContainsFunc(t.Registrations, func(r Registration) bool { return t.Model.builder.addsTask[r.Instr] })
}

// HasTasks reports whether any tool has been registered as one.
func (m *Model) HasTasks() bool { return len(m.builder.addsTask) > 0 }

// Limit returns the place where the evaluation of the handler was cut short, or nil.
func (t *Tool) Limit() *flow.Gap {
	if t.Run == nil {
		return nil
	}
	return t.Run.Limit()
}

// HandlerFunc returns the function that does the tool's work, past any wrappers
// that other tools share, or nil. All tools must have been called.
func (t *Tool) HandlerFunc() *summary.Func {
	if i := slices.IndexFunc(t.funcs, func(fn *summary.Func) bool { return t.Model.builder.toolsThrough(fn) == 1 }); i >= 0 {
		return t.funcs[i]
	} else if len(t.funcs) > 0 {
		return t.funcs[0]
	}
	return nil
}

// A SchemaSource is what a schema is made from.
type SchemaSource struct {
	// Value is the schema as the code gives it: a struct, a map or JSON text.
	// It is nil if the SDK infers the schema from Type, or if there is none.
	Value *flow.Value
	At    flow.Site // as of which Value is to be read
	// Type is the Go type that the SDK infers the schema from or, if Value is
	// set too, only decodes into.
	Type *summary.Type
}

// A Registration adds a tool to a server.
type Registration struct {
	flow.Site
	Server  *Server     // nil if it is not known
	Handler *flow.Value // as given here; nil if it is not known
}

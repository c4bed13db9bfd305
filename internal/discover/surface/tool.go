package surface

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// Kind tells a tool from the other things that a server offers.
type Kind string

// The kinds of offer.
const (
	KindTool     Kind = "tool"
	KindResource Kind = "resource"
	KindPrompt   Kind = "prompt"
)

// A Tool is one definition of a tool, or of a resource or prompt.
type Tool struct {
	Kind Kind
	// Name is empty if any of it is chosen at run time. NameText has what is known.
	Name     string
	NameText Text
	// Pos is the call or literal in which the name is written.
	Pos                summary.Position
	SDK                *SDK
	Title, Description Text

	ReadOnly, Destructive, Idempotent, OpenWorld Hint
	Input, Output                                SchemaSource

	// Contract is set for a tool made by ToTool.
	Contract *Contract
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
	// Run is one call of the handler, with unknown arguments. It is nil if Handler is.
	Run *flow.Run
	// Arguments is the value in Run that stands for the raw arguments, and
	// Decoded the one for a typed handler's input, if there is one.
	Arguments, Decoded *flow.Value
	// Request stands for the rest of the SDK's request, and Returns is what the handler gives the SDK.
	Request, Returns *flow.Value
	// UseCases are the capabilities that Run runs.
	UseCases []*UseCase

	Model *Model // that found it

	value *flow.Value // of the SDK
	at    flow.Site   // as of which it was read
}

// Label names the tool in a message, as in `tool "list_notes"`.
func (t *Tool) Label() string {
	if strings.Trim(t.NameText.Value, flow.Hole) == "" {
		return "a " + string(t.Kind) + " named at run time"
	}
	return string(t.Kind) + " " + strconv.Quote(t.Pattern())
}

// Pattern returns the name, with * for each part that is chosen at run time.
func (t *Tool) Pattern() string { return strings.ReplaceAll(t.NameText.Value, flow.Hole, "*") }

// Registered reports whether the model saw the tool added to a server.
func (t *Tool) Registered() bool { return len(t.Registrations) > 0 }

// Hints returns the four hints in the order of [HintNames].
func (t *Tool) Hints() [4]*Hint {
	return [4]*Hint{&t.ReadOnly, &t.Destructive, &t.Idempotent, &t.OpenWorld}
}

// Unresolved names the fields that could not be worked out.
func (t *Tool) Unresolved() []string {
	var fields []string
	note := func(name string, resolved bool) {
		if !resolved {
			fields = append(fields, name)
		}
	}
	note("name", t.Name != "" || t.NameText.Known)
	note("description", t.Description.Known)
	if t.Kind == KindTool {
		for i, hint := range t.Hints() {
			note(HintNames[i], hint.Known)
		}
		note("inputSchema", t.InputSchema().Known())
	}
	note("handler", t.Run != nil && len(t.Run.Frames)+len(t.UseCases) > 0 && t.Limit() == nil)
	return fields
}

// Limit returns the place where the evaluation of the handler was cut short, or nil.
func (t *Tool) Limit() *flow.Gap {
	if t.Run == nil {
		return nil
	}
	return t.Run.Limit()
}

// HandlerFunc returns the function that does the tool's work, past any wrappers
// that other tools share, or nil.
func (t *Tool) HandlerFunc() *summary.Func {
	if t.Run == nil {
		return nil
	}
	var first *summary.Func
	for _, frame := range t.Run.Frames {
		if frame.Func.Wrapper {
			continue
		}
		if t.Model.builder.toolsThrough(frame.Func) == 1 {
			return frame.Func
		}
		first = cmp.Or(first, frame.Func)
	}
	return first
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

package surface

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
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

// HintNames are the hints as the catalogue names them.
var HintNames = [4]string{"readOnly", "destructive", "idempotent", "openWorld"}

// hintFields are the hints as the protocol names them, in Go's spelling.
var hintFields = [4]string{"ReadOnlyHint", "DestructiveHint", "IdempotentHint", "OpenWorldHint"}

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
	if t.Run != nil {
		for _, gap := range t.Run.Gaps {
			if gap.Limit {
				return gap
			}
		}
	}
	return nil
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

// A Hint is one of a tool's four annotations, or a flag of a contract.
type Hint struct {
	Known  bool // the rest could be worked out
	Value  bool
	Sent   bool // the server sends Value; else clients assume the protocol's default
	Stated bool // the source gives it, rather than a default of Go or the SDK
	Pos    summary.Position
}

// Is reports whether the hint is certainly sent with this value.
func (h Hint) Is(value bool) bool { return h.Known && h.Sent && h.Value == value }

// hintOf reads a boolean or a pointer to one. A plain false is sent only if sendsFalse.
func hintOf(at flow.Site, v *flow.Value, sendsFalse bool) Hint {
	var hint Hint
	for i, leaf := range v.Leaves() {
		target := at.Deref(leaf)
		value, known := target.Truth()
		one := Hint{Known: known, Value: value, Sent: leaf.Kind == flow.Pointer || value || sendsFalse}
		if origin := target.Leaves()[0].Origin; origin != nil && target.Kind != flow.Zero {
			one.Stated, one.Pos = true, origin.Pos()
		} else if leaf.Kind == flow.Pointer && leaf.Obj.Made != nil && target != sdkDefault[value] {
			one.Stated, one.Pos = true, leaf.Obj.Made.Pos() // new(bool), or a variable's zero value
		} else if target.Kind == flow.Bool && target != sdkDefault[value] {
			one.Stated = true // computed
		}
		if !known || i > 0 && (one.Value != hint.Value || one.Sent != hint.Sent) {
			return Hint{}
		}
		if i == 0 || one.Stated {
			hint = one
		}
	}
	return hint
}

// sdkDefault holds the values that models of the SDKs use for hints that the source leaves out.
var sdkDefault = map[bool]*flow.Value{false: flow.NewBool(false), true: flow.NewBool(true)}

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

// A Server is one MCP server value.
type Server struct {
	Name, Version, Instructions Text
	Pos                         summary.Position
	SDK                         *SDK
	// Call makes it. Its arguments hold the options.
	Call *flow.Call
	// Middleware lists the functions that wrap each request or tool call, outermost first.
	Middleware []*flow.Value
	// Validates says that the SDK checks every tool's arguments against its schema.
	Validates bool
	// Recovers says that the SDK turns a panic in a handler into an error.
	Recovers bool

	mappedErrors *flow.Value // what the adapter's MapError returns
}

// A TransportKind is a way to serve.
type TransportKind string

// The transports.
const (
	Stdio      TransportKind = "stdio"
	Streamable TransportKind = "http"
	SSE        TransportKind = "sse"
)

// A Transport is a call that serves stdio, or that makes an HTTP handler for servers.
type Transport struct {
	Kind    TransportKind
	SDK     *SDK
	Call    *flow.Call
	Servers []*Server // empty if they are not known
}

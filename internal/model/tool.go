package model

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/summary"
)

// Kind tells a tool from the other things that a server offers.
type Kind string

// The kinds of offer.
const (
	KindTool     Kind = "tool"
	KindResource Kind = "resource"
	KindPrompt   Kind = "prompt"
	// The library's other adapters serve a contract as one of these.
	KindRoute    Kind = "REST route"
	KindMethod   Kind = "gRPC method"
	KindPageTool Kind = "WebMCP tool"
)

// The protocols on which a contract can be called.
const (
	MCPSurface    = "mcp"
	RESTSurface   = "rest"
	GRPCSurface   = "grpc"
	WebMCPSurface = "webmcp"
)

var surfaces = map[Kind]string{KindTool: MCPSurface, KindRoute: RESTSurface, KindMethod: GRPCSurface, KindPageTool: WebMCPSurface}

// IsCalled reports whether an offer of this kind is called with arguments that a schema describes.
func (k Kind) IsCalled() bool { return surfaces[k] != "" }

// A Definition is what a tool, a resource or a prompt says of itself.
type Definition struct {
	Kind Kind
	// Name is empty if any of it is chosen at run time. NameText has what is known.
	Name     string
	NameText Text
	// Pos is the call or literal in which the name is written.
	Pos                summary.Position
	Title, Description Text
	// Address is that of a REST route, as "PATCH /notes/{id}?force". A part that is not known is a [words.Hole].
	Address string

	ReadOnly, Destructive, Idempotent, OpenWorld Hint
}

// Label names the tool in a message, as in `tool "list_notes"`.
func (d *Definition) Label() string {
	if strings.Trim(d.NameText.Value, words.Hole) == "" {
		return "a " + string(d.Kind) + " named at run time"
	}
	return string(d.Kind) + " " + strconv.Quote(d.Pattern())
}

// Pattern returns the name, with * for each part that is chosen at run time.
func (d *Definition) Pattern() string { return strings.ReplaceAll(d.NameText.Value, words.Hole, "*") }

// Surface names the protocol on which it is called, and then its address there, if it has one.
func (d *Definition) Surface() string {
	return strings.TrimSpace(surfaces[d.Kind] + " " + strings.ReplaceAll(d.Address, words.Hole, "*"))
}

// Hints returns the four hints in the order of [HintNames].
func (d *Definition) Hints() [4]*Hint {
	return [4]*Hint{&d.ReadOnly, &d.Destructive, &d.Idempotent, &d.OpenWorld}
}

// Compare orders definitions by name and place.
func (d *Definition) Compare(other *Definition) int {
	return cmp.Or(cmp.Compare(d.Name, other.Name), d.Pos.Compare(other.Pos))
}

// A ToolKey is equal for the copies of a tool that several servers or transports get.
type ToolKey struct {
	kind  Kind
	name  string
	pos   summary.Position
	hints [4]Hint
}

// Key returns the definition's key.
func (d *Definition) Key() ToolKey {
	key := ToolKey{kind: d.Kind, name: d.NameText.Value, pos: d.Pos}
	for i, hint := range d.Hints() {
		key.hints[i] = Hint{Known: hint.Known, Value: hint.Value, Sent: hint.Sent}
	}
	return key
}

// A Tool is one definition of a tool, or of a resource or prompt, with what its handler does.
type Tool struct {
	Definition
	SDK *SDK
	// Contract is set for a tool made by ToTool.
	Contract *Contract
	// Gates are those of the routes on which FromSDK has put it.
	Gates []Gate
	// Built is where the SDK's value was made or named, or where ToTool was called.
	Built summary.Position
	// Registrations is empty for a tool that was only built, as far as the record sees.
	Registrations []Registration
	// Servers are those that it may be added to.
	Servers []*Server
	Schemas

	// Handler is the function that does its work, past any wrappers that other tools share, or nil.
	Handler *summary.Func
	// Call is nil if the handler is not known.
	Call *Call
	// Effects are then unknown.
	Effects Effects
	// NamesChange says that its name speaks of changing something.
	NamesChange bool
	// AccessJudged says that it has no contract, and that its access to data has been held against the app's habit.
	AccessJudged bool

	Model *Program // that found it
}

// Schemas are a tool's schemas, and what its SDK does with them.
type Schemas struct {
	// Input and Output are as the server would send them, or nil if it sends none. They must not be changed.
	Input, Output *schema.Node
	// Validated says that the SDK checks the arguments before each call, and ByServer that this is a setting of the server.
	Validated, ByServer bool
	HowToValidate       string
	// Compiled says that registration panics on a bad default, pattern or reference.
	Compiled bool
	// BadInputRoot and BadOutputRoot tell what follows if the schema is not of an object. They are empty if that is allowed.
	BadInputRoot, BadOutputRoot string
}

// A Registration adds a tool to a server.
type Registration struct {
	Pos    summary.Position
	Server *Server // nil if it is not known
	// Through lists the packages of the functions on the way.
	Through []string
	// Certain says that it is made whenever its server is.
	Certain bool
}

// A Duplicate is a name that start-up code registers twice on one server.
type Duplicate struct {
	First, Second *Tool // the same if one definition is added twice
	// FirstCall and SecondCall are where the ways to the two registrations part.
	FirstCall, SecondCall summary.Position
}

// Registered reports whether the tool was seen to be added to a server.
func (t *Tool) Registered() bool { return len(t.Registrations) > 0 }

// Final reports whether a tool is as it will be served. An importer may yet change one that is only built.
func (t *Tool) Final() bool {
	return t.Registered() || t.Contract != nil || t.SDK.Name == Adapter || t.Model.Scope != PackageScope
}

// Followed reports whether any code of the handler was evaluated.
func (t *Tool) Followed() bool { return t.Call != nil && (t.Call.RunsOwnCode || t.Call.UseCases > 0) }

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
	if t.Kind.IsCalled() {
		for i, hint := range t.Hints() {
			note(HintNames[i], hint.Known)
		}
		note("inputSchema", t.Input.Known())
	}
	note("handler", t.Followed() && !t.Call.CutShort)
	return fields
}

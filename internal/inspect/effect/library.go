package effect

import (
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/effectword"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/table"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Library tells what calls of other people's code do, as seen from one model.
// It may not be used concurrently.
type Library struct {
	model    *surface.Model
	meanings map[string]*effectword.Meaning // by function; nil where nothing is said
	parsed   map[string][]Statement         // by their text
}

// For returns the built-in knowledge, with what the model's settings add.
func For(m *surface.Model) *Library {
	return surface.Remember(m, nil, func() *Library {
		return &Library{model: m, meanings: map[string]*effectword.Meaning{}, parsed: map[string][]Statement{}}
	})
}

// meaningOf returns what is known of a function, or nil if its name has to do.
func (l *Library) meaningOf(sym *flow.Symbol) *effectword.Meaning {
	known, ok := l.meanings[sym.ID]
	if ok {
		return known
	}
	m, found := lookupSetting(l.model.Settings.Effects, sym.ID)
	if !found {
		var listed table.Entry[effectword.Meaning]
		listed, found = builtIn().Lookup(sym.Pkg, strings.TrimPrefix(sym.Recv+"."+sym.Name, "."))
		m = listed.Meaning
	}
	switch {
	case found:
		known = &m
	case l.model.SDKOf(sym.Pkg) != nil && !strings.HasPrefix(sym.Recv, "Client"), l.model.Layer.Owns(sym.Pkg), l.isStandard(sym):
		known = &effectword.Meaning{}
	case isForeignLogger(sym):
		known = &effectword.Meaning{Logs: true}
	}
	l.meanings[sym.ID] = known
	return known
}

func (l *Library) isStandard(sym *flow.Symbol) bool {
	if sym.Pkg == "" {
		return sym.ID != "" && (sym.Recv != "interface" || sym.Name == "Error")
	}
	first, _, _ := strings.Cut(sym.Pkg, "/")
	return !strings.Contains(first, ".") && l.model.Package(sym.Pkg) == nil
}

// OfCall returns what a call does, or nil if that is nothing or only logging.
// It does not look at why the call is made; [Of] does.
func (l *Library) OfCall(c *flow.Call) *Effect {
	if c.ID == "" {
		return l.ofFuncValue(c)
	}
	m := l.meaningOf(c.Symbol)
	if m == nil && c.Recv == "" && l.model.Package(c.Pkg) != nil {
		return ofBodiless(c)
	}
	if m == nil {
		return l.ofClient(c)
	}
	if m.Kind == 0 && m.By == effectword.ByTable {
		return nil
	}
	e := &Effect{Site: c.Site, Call: c, Kind: m.Kind, Medium: m.Medium, What: c.Short(), Adds: m.Adds}
	switch m.By {
	case effectword.BySQL:
		return l.readStatement(e)
	case effectword.ByCypher:
		return readCypher(e)
	case effectword.ByStages:
		return readStages(e)
	case effectword.ByRequest:
		return readRequest(e)
	case effectword.ByName:
		if !canFail(c) && verbOf(c.Name) == 0 && stubMethod(c) == "" && !names.CallsProcedure.In(c.Name) {
			return nil // it picks a collection, or adds to a query
		}
		return readName(e)
	case effectword.ByMessage:
		return readMessage(e)
	case effectword.ByWriter:
		return readStream(e)
	case effectword.ByCommand:
		return readCommand(e)
	case effectword.BySignature:
		if !returnsError(c.Sig) && !takesContext(c.Sig) {
			return nil
		}
		e.Kind |= model.Unknown
	}
	switch {
	case m.Medium == model.Files:
		return readFileCall(e, m.By == effectword.ByFlags)
	case m.Medium == model.Remote && strings.HasPrefix(c.Name, "Dial") && isInTransport(c.Site):
		return nil
	case m.Medium == model.Remote && strings.HasPrefix(c.Name, "Dial"):
		e.Target = addressArg(c)
	case m.Medium == model.Remote && strings.HasPrefix(c.Name, "Mutate") && mutationDeletes(c):
		e.Kind = e.Kind&^model.Write | model.Delete
	case c.Pkg == "os" && c.Recv == "Process" && isChild(c.Receiver()):
		e.Kind = model.Process
	}
	return e
}

// ofFuncValue judges the call of a function that is not known. One that a
// library returned, as a cancel function or an option, is that library's business.
func (l *Library) ofFuncValue(c *flow.Call) *Effect {
	maker := c.Fn.From()
	ofLibrary := maker != nil && maker.ID != "" && l.model.Package(maker.Pkg) == nil
	ofEmptyList := c.Fn.Kind == flow.Unknown && len(c.Fn.Args) == 1 && c.Fn.Args[0].IsNil()
	neverSet := (c.Fn.IsNil() || ofEmptyList) && l.model.Scope == model.ProgramScope
	if ofLibrary || neverSet {
		return nil
	}
	if c.Sig != nil && len(c.Sig.Results) > 0 && !returnsError(c.Sig) && !takesContext(c.Sig) {
		return nil // it cannot fail, so it computes
	}
	if e := l.ofClientField(c); e != nil {
		return e
	}
	return &Effect{Site: c.Site, Call: c, Kind: model.Unknown, What: "a function value that is not known"}
}

// Logs reports whether a call logs, traces or measures.
func (l *Library) Logs(c *flow.Call) bool {
	m := l.meaningOf(c.Symbol)
	return m != nil && m.Logs
}

// Sends reports whether a call hands its arguments to another service or program.
// Making an HTTP request counts, since that is where its address and body are given.
func (l *Library) Sends(c *flow.Call) bool {
	e := l.OfCall(c)
	return e != nil && e.Kind&(model.Network|model.Process) != 0
}

// SQL returns the statements that a call may run. It is empty for any other call.
func (l *Library) SQL(c *flow.Call) []Statement {
	if m := l.meaningOf(c.Symbol); m == nil || m.By != effectword.BySQL {
		return nil
	}
	return l.statementsOf(c)
}

func returnsError(sig *summary.Type) bool {
	if sig == nil || len(sig.Results) == 0 {
		return false
	}
	last := sig.TypeOf(sig.Results[len(sig.Results)-1]).Deref()
	return last.ID == "error" || len(sig.Results) > 1 && names.ErrorType.In(last.Name)
}

func takesContext(sig *summary.Type) bool {
	return sig != nil && len(sig.Members) > 0 && sig.TypeOf(sig.Members[0]).ID == "context.Context"
}

// argsOfType returns the arguments of a call whose parameters have a matching type.
func argsOfType(c *flow.Call, match func(*summary.Type) bool) []*flow.Value {
	var args []*flow.Value
	if c.Sig != nil {
		for i, member := range c.Sig.Members {
			if match(c.Sig.TypeOf(member)) {
				args = append(args, c.Arg(i))
			}
		}
	}
	return args
}

// argOfType returns the first of them, or nil.
func argOfType(c *flow.Call, match func(*summary.Type) bool) *flow.Value {
	return append(argsOfType(c, match), nil)[0]
}

func isString(t *summary.Type) bool { return t.Kind == summary.String }

// firstString returns the first argument that is declared as a string, or nil.
func firstString(c *flow.Call) *flow.Value { return argOfType(c, isString) }

// chain returns the calls that led to a receiver, nearest first, as in a.B().C().
func chain(v *flow.Value) []*flow.Call {
	const limit = 32
	var calls []*flow.Call
	for work := []*flow.Value{v}; len(work) > 0 && len(calls) < limit; work = work[1:] {
		for _, leaf := range work[0].Leaves() {
			switch leaf.Kind {
			case flow.Result:
				calls, work = append(calls, leaf.Call), append(work, leaf.Call.Receiver())
			case flow.Field, flow.Cast:
				work = append(work, leaf.Args[0])
			}
		}
	}
	return calls
}

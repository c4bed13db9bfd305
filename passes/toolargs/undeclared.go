package toolargs

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/finding"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/schema"
	"github.com/mcplint/mcplint/internal/suggest"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

// A readPoint is a place that reads an argument, itself or through what it calls.
type readPoint struct {
	pos  summary.Position
	name string
}

func checkUndeclared(handlers []*handler, tally *rule.Tally) {
	type fault struct {
		*handler
		surface.ArgumentRead
	}
	var faults []fault
	right := map[readPoint]bool{} // for some tool
	for _, h := range handlers {
		wrong := h.undeclaredReads()
		for _, read := range wrong {
			faults = append(faults, fault{h, read})
		}
		for _, read := range h.use.Reads {
			if slices.ContainsFunc(wrong, func(other surface.ArgumentRead) bool { return other.Name == read.Name }) {
				continue
			}
			for site := read.Site; site.Frame != nil; site = site.Frame.Site {
				right[readPoint{site.Pos(), read.Name}] = true
			}
		}
	}
	for _, f := range faults {
		if pos, ok := blame(f.ArgumentRead, right); ok {
			f.noteUndeclared(tally, pos, f.Name, rule.Path(f.Site, strconv.Quote(f.Name)))
		}
	}
	checkUndeclaredFields(handlers, tally)
}

// undeclaredReads returns one read of each argument that the handler acts on and the schema lacks.
func (h *handler) undeclaredReads() []surface.ArgumentRead {
	if !h.Registered() || !h.closed() {
		return nil
	}
	var reads []surface.ArgumentRead
	for _, read := range slices.Backward(h.use.Reads) {
		known := slices.ContainsFunc(reads, func(other surface.ArgumentRead) bool { return other.Name == read.Name })
		if !known && h.lacks(read.Name) && h.possible(read.Cond) && !h.isAlias(read) && h.actsOn(read) {
			reads = append(reads, read)
		}
	}
	return reads
}

// checkUndeclaredFields checks structs. Where tools share one, each may offer only some of its fields.
func checkUndeclaredFields(handlers []*handler, tally *rule.Tally) {
	offered := map[summary.Position]bool{}
	wrong := map[*handler][]*schema.Field{}
	for _, h := range handlers {
		for _, decoded := range h.use.Structs {
			fields, _ := h.Model.JSONFields(decoded.Type)
			for _, field := range fields {
				if !h.lacksField(field) {
					offered[field.Pos] = true
				} else if isArgument(field) && h.Registered() && h.closed() && decoded.Value != nil && decoded.Value.Selected(field.Path...) && h.selects(field) {
					wrong[h] = append(wrong[h], field)
				}
			}
		}
	}
	for _, h := range handlers {
		for _, field := range wrong[h] {
			if !offered[field.Pos] {
				h.noteUndeclared(tally, field.Pos, field.Name, nil)
			}
		}
	}
}

// isArgument reports whether a field is meant for the caller, and is no client or option that the struct also carries.
func isArgument(field *schema.Field) bool {
	return field.Tag.Get("json") != "" || field.Type.Deref().Kind <= summary.String
}

// isAlias reports whether an argument is read only when a declared one is missing, as its old name is.
func (h *handler) isAlias(read surface.ArgumentRead) bool {
	return h.findsMissing(read.Cond, read)
}

// findsMissing reports whether the last test of cond, close to a read, finds a declared argument to be missing.
func (h *handler) findsMissing(cond *flow.Cond, read surface.ArgumentRead) bool {
	if cond.Test != nil && cond.Test.Kind == flow.Reached {
		return cond.Holds && !slices.ContainsFunc(cond.Test.Alts, func(way flow.Alt) bool { return !h.findsMissing(way.When, read) })
	}
	near := func(f *flow.Frame) bool { return f == cond.Frame && (f == read.Frame || writes(f, read.Key)) }
	if cond.Frame == nil || read.Inside(near) == nil {
		return false
	}
	var name string
	switch test := cond.Test; {
	case test.Kind == flow.Operation && test.Op == token.EQL && isZero(test.Args[1]) && cond.Holds, test.Kind == flow.HasType && !cond.Holds:
		if subject, ok := test.Args[0].Only(); ok {
			name = h.use.NameOf(subject)
		}
	case test.Kind == flow.HasKey && !cond.Holds:
		name = test.Args[1].Text
	}
	return h.schema.Get("properties", name) != nil && !cond.Assumed()
}

// closed reports whether the schema is known to name every argument that the tool takes.
func (h *handler) closed() bool {
	_, all := h.schema.Properties()
	more := h.schema.Get("additionalProperties")
	inferredFromMap := h.Input.Value == nil && h.Input.Type != nil && h.Input.Type.Deref().Kind != summary.Struct
	return h.schema != nil && all && (more == nil || more.Is(schema.Bool) && more.Text == "false") &&
		h.schema.Get("patternProperties") == nil && !slices.ContainsFunc(h.schema.Faults(), schema.Fault.Rejected) &&
		!inferredFromMap
}

// lacks reports whether only a caller could supply an argument, and the schema does not offer it.
func (h *handler) lacks(name string) bool {
	supplies := func(use *surface.ArgumentUse) bool { return use == nil || use.Sets(name) }
	return name != "" && !strings.HasPrefix(name, "_") && h.schema.Get("properties", name) == nil &&
		!supplies(h.use) && !slices.ContainsFunc(h.middleware, supplies)
}

// lacksField is like lacks. The decoder matches a field whatever the case of its name.
func (h *handler) lacksField(field *schema.Field) bool {
	properties, _ := h.schema.Properties()
	return h.lacks(field.Name) && !slices.ContainsFunc(properties, func(p schema.Member) bool { return strings.EqualFold(p.Name, field.Name) })
}

// possible reports whether cond can hold for a call that keeps to the schema's enums.
func (h *handler) possible(cond *flow.Cond) bool {
	if h.withinEnums == nil {
		h.withinEnums = h.enumWorld()
	}
	return h.withinEnums.HoldsBelow(cond, h.Run.Cond) != flow.No
}

func (h *handler) enumWorld() *flow.World {
	return &flow.World{Suppose: func(_ *flow.World, v *flow.Value) *flow.Value {
		if v.Kind != flow.Operation || v.Op != token.EQL || v.Args[1].Kind != flow.String || v.Args[1].Text == "" {
			return nil
		}
		subject, _ := v.Args[0].Only()
		if subject == nil {
			return nil
		}
		enum := h.schema.Get("properties", h.use.NameOf(subject), "enum")
		if enum.Is(schema.Array) && enum.Known() && !slices.ContainsFunc(enum.Items, func(n *schema.Node) bool { return n.Text == v.Args[1].Text }) {
			return flow.NewBool(false)
		}
		return nil
	}}
}

// blame returns the code to change for a read: where the name is written or,
// if that is right for another tool, the call by which this tool gets there.
// There is none if a wrapper, or code deep in a shared helper, looks for what only some tools offer.
func blame(read surface.ArgumentRead, right map[readPoint]bool) (summary.Position, bool) {
	site := read.Site
	if owner := site.Inside(func(f *flow.Frame) bool { return writes(f, read.Key) }); owner != nil {
		for site.Frame != owner {
			site = site.Frame.Site
		}
	}
	if right[readPoint{site.Pos(), read.Name}] {
		site = site.Frame.Site
	}
	return site.Pos(), site.Frame != nil && !right[readPoint{site.Pos(), read.Name}]
}

func (h *handler) noteUndeclared(tally *rule.Tally, pos summary.Position, name string, path []finding.Note) {
	tally.Add(undeclared, h.Tool, pos, name, func(who string) finding.Finding {
		f := finding.Finding{
			Message: fmt.Sprintf("%s reads argument %q, which its schema does not declare; the model cannot know to send it", who, name),
			Help:    "declare it, or stop reading it",
			Path:    path,
			Notes:   []finding.Note{{Pos: h.Pos, Message: "the tool is defined here"}},
		}
		properties, _ := h.schema.Properties()
		var names []string
		for _, p := range properties {
			if !h.reads(p.Name) {
				names = append(names, p.Name)
			}
		}
		if len(names) > 0 && h.inSight() {
			f.Help = fmt.Sprintf("declare it, or read %q, which is declared and never read", suggest.Nearest(name, names))
		}
		return f
	})
}

package stdio

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

// A source is the place where code chooses stdout for a writer or logger.
type source struct {
	pos summary.Position // unknown for the variable as the program starts with it
	// logs says that a logger stands between it and the value that was asked about.
	logs bool
}

// maxWrappers bounds the writers, loggers and option structs between a value and stdout.
const maxWrappers = 16

// source returns where v gets stdout from, if v writes there on the stdio path.
func (p *process) source(at flow.Site, v *flow.Value) *source {
	return (&search{process: p, seen: map[*flow.Value]bool{}}).in(at, v, maxWrappers)
}

type search struct {
	*process
	seen map[*flow.Value]bool
}

func (s *search) in(at flow.Site, v *flow.Value, depth int) *source {
	if v = v.Unbox(); v.Scalar() || s.seen[v] || depth == 0 {
		return nil
	}
	s.seen[v] = true
	var parts []*flow.Value
	switch v.Kind {
	case flow.Global:
		if !slices.Contains(stdoutVariables, v.Text) {
			return nil
		}
		if v.Origin == nil {
			return &source{}
		}
		return &source{pos: v.Origin.Pos()}
	case flow.Result:
		return s.inResult(v, depth)
	case flow.Choice:
		for _, alt := range v.Options(at.Cond) {
			if found := s.inPart(at, alt.Value, alt.When, depth); found != nil {
				return found
			}
		}
	case flow.List:
		for _, item := range at.Items(v) {
			if found := s.inPart(at, item.Value, item.When, depth-1); found != nil {
				return found
			}
		}
	case flow.Cast, flow.Setting:
		parts = v.Args[:1]
	case flow.Pointer, flow.Struct:
		parts = append(parts, at.Whole(v))
		for _, field := range at.Fields(v) {
			parts = append(parts, field.Value)
		}
	}
	found := s.inAny(at, parts, depth-1)
	if found != nil && v.Obj != nil && v.Obj.Type != nil {
		found.logs = found.logs || isLogging(v.Obj.Type.Deref().Pkg)
	}
	return found
}

func (s *search) inPart(at flow.Site, v *flow.Value, when *flow.Cond, depth int) *source {
	if found := s.in(at, v, depth); found != nil && s.allows(when) {
		return found
	}
	return nil
}

func (s *search) inAny(at flow.Site, values []*flow.Value, depth int) *source {
	for _, v := range values {
		if found := s.in(at, v, depth); found != nil {
			return found
		}
	}
	return nil
}

func (s *search) inResult(v *flow.Value, depth int) *source {
	call := v.Call
	if !canWrap(v.Type) {
		return nil
	}
	found := s.opened(call)
	if found == nil && wraps(call, v.Type) {
		found = s.inAny(call.Site, call.Args, depth-1)
	}
	if found != nil {
		found.logs = found.logs || isLogging(call.Pkg)
	}
	return found
}

// opened returns the source if call yields stdout by a name other than os.Stdout.
func (s *search) opened(call *flow.Call) *source {
	if slices.Contains(stdoutMakers, call.ID) {
		return &source{pos: call.Pos()}
	}
	for _, path := range pathsOpened(call) {
		for _, alt := range path.Options(call.Cond) {
			for _, text := range flow.DefaultTexts(alt.Value) {
				if origin := text.Origin(); origin != nil && namesStdout(call, text.String()) && s.allows(alt.When) {
					return &source{pos: origin.Pos()}
				}
			}
		}
	}
	return nil
}

// canWrap reports whether a value of type t could hold a writer.
func canWrap(t *summary.Type) bool {
	return t != nil && t.Kind > summary.String && t.ID != "error" && t.ID != "context.Context"
}

// wraps reports whether the result of call, of type t, writes to the writers that call is given.
func wraps(call *flow.Call, t *summary.Type) bool {
	name := t.Deref().Name
	return isLogging(call.Pkg) || isLogging(t.Deref().Pkg) || names.WrapsWriter.In(name)
}

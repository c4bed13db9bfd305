package surface

import (
	"slices"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/guard"
	"github.com/mcplint/mcplint/internal/model"
)

// kindTask stands for the tools that an SDK runs as tasks, and past their middleware.
const kindTask model.Kind = "task"

const toolsCall = "tools/call"

// otherMethods are the MCP methods that run something other than a tool.
var otherMethods = []struct {
	kind model.Kind
	name string
}{{model.KindResource, "resources/read"}, {model.KindPrompt, "prompts/get"}}

// reachOther notes that the request gets to the offers of a kind that do not share the tools' way.
func (t *trip) reachOther(e *Endpoint, kind model.Kind) func() {
	return func() { e.others = append(e.others, otherWay{kind, t.Here()}) }
}

type otherWay struct {
	kind model.Kind
	site flow.Site
}

// offers reports whether the program has an offer of a kind.
func (b *builder) offers(kind model.Kind) bool {
	return slices.ContainsFunc(b.model.Others, func(t *Tool) bool { return t.Kind == kind })
}

func (b *builder) isTask(t *Tool) bool {
	return slices.ContainsFunc(t.Registrations, func(r Registration) bool { return b.addsTask[r.Instr] })
}

// Unguarded returns the task tools, resources and prompts that anyone can run on an endpoint whose tools have a guard.
func (e *Endpoint) Unguarded() []*Tool {
	if e.unguarded == nil && len(e.others) > 0 && (e.Guard.State == model.Guarded || e.Guard.State == model.Conditional) {
		e.unguarded = append([]*Tool{}, e.findUnguarded()...)
	}
	return e.unguarded
}

func isOpen(q guard.Question) bool {
	verdict := guard.Judge(q)
	return verdict.State == model.Open && !verdict.Unreachable
}

func (e *Endpoint) findUnguarded() []*Tool {
	b, open := e.model.builder, map[model.Kind][]flow.Site{}
	for _, way := range e.others {
		open[way.kind] = append(open[way.kind], way.site)
	}
	for kind, sites := range open {
		q := e.question()
		q.Arrivals = sites
		if !isOpen(q) {
			delete(open, kind)
		}
	}
	return slices.DeleteFunc(slices.Concat(e.Tools(), e.Others()), func(t *Tool) bool {
		kind := t.Kind
		if b.isTask(t) {
			kind = kindTask
		}
		if open[kind] == nil || e.Unseen() || t.Call().Returns == nil || b.replays[t] {
			return true
		}
		// Its handler may refuse by itself.
		q := e.Question(t)
		q.Arrivals = open[kind]
		return !isOpen(q)
	})
}

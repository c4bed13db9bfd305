package routing

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// kindTask stands for the tools that an SDK runs as tasks, and past their middleware.
const kindTask model.Kind = "task"

// otherMethods are the MCP methods that run something other than a tool.
var otherMethods = []struct {
	kind model.Kind
	name string
}{{model.KindResource, "resources/read"}, {model.KindPrompt, "prompts/get"}}

// ToOthers takes the request to the resources and prompts that the program has, each kind through its middleware.
func (t *Trip) ToOthers(e *Endpoint, middleware func(model.Kind) []*flow.Value) {
	for _, method := range otherMethods {
		if slices.ContainsFunc(t.Model.Others, func(other *surface.Tool) bool { return other.Kind == method.kind }) {
			t.throughMCP(method.name, middleware(method.kind), func() { t.reachOther(e, method.kind) })
		}
	}
}

// ToTasks takes it to the task tools, if there are any, past all middleware.
func (t *Trip) ToTasks(e *Endpoint) {
	if t.Model.HasTasks() {
		t.reachOther(e, kindTask)
	}
}

// reachOther notes that the request gets to the offers of a kind that do not share the tools' way.
func (t *Trip) reachOther(e *Endpoint, kind model.Kind) {
	e.others = append(e.others, otherWay{kind, t.Here()})
}

type otherWay struct {
	kind model.Kind
	site flow.Site
}

// Unguarded returns the task tools, resources and prompts that anyone can run on an endpoint whose tools have a guard.
func (e *Endpoint) Unguarded() []*surface.Tool {
	if e.unguarded == nil && len(e.others) > 0 && (e.Guard.State == model.Guarded || e.Guard.State == model.Conditional) {
		e.unguarded = append([]*surface.Tool{}, e.findUnguarded()...)
	}
	return e.unguarded
}

func isOpen(q guard.Question) bool {
	verdict := guard.Judge(q)
	return verdict.State == model.Open && !verdict.Unreachable
}

func (e *Endpoint) findUnguarded() []*surface.Tool {
	b, open := e.tracer, map[model.Kind][]flow.Site{}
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
	return slices.DeleteFunc(slices.Concat(e.tools(), e.otherOffers()), func(t *surface.Tool) bool {
		kind := t.Kind
		if t.IsTask() {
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

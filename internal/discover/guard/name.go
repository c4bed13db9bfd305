package guard

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard/bdd"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

var literalSuffix = regexp.MustCompile(`(\.func\d+|\.\d+|\$\w+)+$`)

// Name names the middleware that a point lies in.
func Name(site flow.Site) model.Guard {
	frame := site.Inside(func(f *flow.Frame) bool { return handles(f) && !f.Func.Wrapper })
	if stack := site.Stack(); frame == nil && len(stack) > 0 {
		frame = stack[0]
	}
	if frame == nil {
		return model.Guard{}
	}
	// A literal is known by the function that makes it.
	name := literalSuffix.ReplaceAllString(frame.Func.Name, "")
	if name == "main" || name == "init" {
		name = frame.Func.Name
	}
	return model.Guard{Name: name, Pos: frame.Func.Position()}
}

// guards names the functions whose tests of a credential decide whether a member arrives.
func (l *logic) guards(member bdd.Formula) []model.Guard {
	var guards []model.Guard
	add := func(guard model.Guard) {
		if guard.Name != "" && !slices.Contains(guards, guard) {
			guards = append(guards, guard)
		}
	}
	tests := l.dependsOn(member, ofCredential)
	for _, i := range tests {
		a := l.atoms[i]
		if name, ok := strings.CutPrefix(a.subject.Text, LibraryTest); ok {
			add(model.Guard{Name: name})
		} else if a.step != nil {
			add(Name(a.step.Site()))
		}
	}
	// One middleware may find out who the caller is, and leave it to another to refuse.
	for _, c := range slices.Backward(l.branches()) {
		if c.Frame.Site.Time > l.StartedAt && slices.ContainsFunc(l.Support(l.member.takes(c)), func(i int) bool { return slices.Contains(tests, i) }) &&
			slices.ContainsFunc(l.Refusals, func(r Refusal) bool { return r.Cond == c.Other() }) {
			add(Name(c.Site()))
		}
	}
	return guards
}

// handles reports whether a frame is of a handler or middleware, rather than of a helper that returns an answer.
func handles(f *flow.Frame) bool {
	sig := f.Func.Signature()
	takes := func(match func(*summary.Type) bool) bool {
		return slices.ContainsFunc(sig.Members, func(param summary.Member) bool { return match(sig.TypeOf(param).Deref()) })
	}
	switch len(sig.Results) {
	case 0, 1:
		returnsNoValue := len(sig.Results) == 0 || sig.TypeOf(sig.Results[0]).ID == "error"
		return returnsNoValue && len(sig.Members) <= 2 && takes(func(t *summary.Type) bool {
			return t.ID == "net/http.Request" || t.Pkg != "context" && names.RouterContext.In(t.Name)
		})
	}
	return f.Func.Literal && takes(func(t *summary.Type) bool { return t.Pkg != "net/http" && names.RequestType.In(t.Name) })
}

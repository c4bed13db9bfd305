package catalog

import (
	"slices"

	"github.com/mcplint/mcplint/internal/model"
)

// sharedEffects returns those that every tool has at the same place, outside its own handler.
// A client that all handlers call does not count: to call it is what they are for.
func sharedEffects(tools []*model.Tool) model.Effects {
	const fewest = 3
	tools = slices.DeleteFunc(slices.Clone(tools), func(t *model.Tool) bool { return t.Handler == nil })
	if len(tools) < fewest {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(tools[0].Effects), func(e *model.Effect) bool {
		return e.Kind == 0 || slices.ContainsFunc(tools, func(t *model.Tool) bool {
			return !slices.ContainsFunc(t.Effects, func(own *model.Effect) bool { return isSame(own, e) && isInWrapper(own, t) })
		})
	})
}

func isInWrapper(e *model.Effect, t *model.Tool) bool {
	return t.Handler != nil && !slices.ContainsFunc(e.Calls, func(step model.Step) bool { return step.Func == t.Handler.Name })
}

func isSame(a, b *model.Effect) bool { return a.Pos == b.Pos && a.Kind == b.Kind }

// OwnEffects is like [Tool.Effects], but leaves out those that all tools share.
func (t Tool) OwnEffects() []string {
	var kind model.EffectKind
	for _, build := range append([]*model.Tool{t.source}, t.inOtherBuilds...) {
		for _, e := range build.Effects {
			if !isInWrapper(e, build) || !slices.ContainsFunc(t.shared, func(shared *model.Effect) bool { return isSame(shared, e) }) {
				kind |= e.Kind
			}
		}
	}
	return kind.Names()
}

package effect

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// judgePost returns what a POST does. A protocol that says so comes first. Otherwise the name of the
// function that chose it, an operation in its body and the end of its path have to agree.
func judgePost(e *Effect, chooser *flow.Frame) model.EffectKind {
	c := e.Call
	messages := messagesIn(c.Site, bodyOf(c))
	if kind := graphQLKind(c, messages); kind != 0 {
		return kind
	}
	op := operationOf(messages, names.OperationKey)
	if e.note(op); op.isCertain && op.kind&^model.Unknown != 0 {
		return op.kind
	}
	endings := endingsOf(c.Site, addressArg(c))
	if len(endings) > 0 && !slices.ContainsFunc(endings, func(end string) bool { return !answeringPaths.In(end) }) {
		return model.Read
	}
	said := nameOfChoice(chooser)
	e.anonymous = said == nil
	if named := postKind(said); named != model.Unknown {
		return named | op.kind&model.Changes
	}
	told := op.kind
	if told == 0 {
		for _, ending := range endings {
			told |= endingKind(ending, said)
		}
	}
	contradicts := told&model.Changes != 0 && (readsByName(said) || asksOnly(said))
	mayBeData := op.kind == model.Read && len(words.Split(op.name)) == 1 && !readsByName(said) // as the "read" of a permission
	if told == 0 || contradicts || mayBeData {
		return model.Unknown
	}
	e.presumed = told == model.Read
	return told
}

// endingKind judges a POST by the last segment of its path, and the name of the function that chose it.
func endingKind(ending string, chooser []string) model.EffectKind {
	said := words.Split(lastName(ending))
	switch {
	case len(said) == 0:
		return model.Unknown
	case len(said) == 1 && names.OnlyAnswers[said[0]]:
		return model.Read
	case names.KeepsRecord[said[0]] && !names.Question.In(ending):
		return kindOfVerb(said[0])
	case operationKind(ending) != model.Read || names.MayChangeInPath.Any(said):
		return model.Unknown
	case said[0] == "get" || readsByName(chooser): // else it may be a noun, as in "list-items"
		return model.Read
	}
	return model.Unknown
}

func readsByName(said []string) bool { return verbOf(strings.Join(said, " ")) == model.Read }

// nameOfChoice returns the words of the name of the function that chose a POST, or nil. A helper
// that is named only for the method or is told the path, or a literal, leaves the choice to its caller.
func nameOfChoice(chooser *flow.Frame) []string {
	for f := chooser; f != nil; f = f.Site.Frame {
		said := words.Split(ownName(f.Func))
		if len(said) > 0 && names.BuildsRequest[said[0]] && returnsRequest(f.Func) {
			// It creates the request, not what that is about.
			said = slices.DeleteFunc(said[1:], func(word string) bool { return word == "request" })
		}
		isHelper := !slices.ContainsFunc(said, func(word string) bool { return !names.Plumbing[word] }) && !slices.Equal(said, []string{"create"})
		relays := len(said) > 0 && said[0] == "post" && slices.ContainsFunc(f.Args, isRoutePath)
		if !f.Func.Wrapper && !f.Func.Literal && !isHelper && !relays && !sendsForCaller(f) {
			return said
		}
	}
	return nil
}

// sendsForCaller recognises a function such as sendListPets, when ListPets calls it.
func sendsForCaller(f *flow.Frame) bool {
	return f.Site.Frame != nil && ownName(f.Func) == "send"+ownName(f.Site.Frame.Func)
}

func isRoutePath(v *flow.Value) bool { return strings.HasPrefix(flow.Texts(v)[0].String(), "/") }

func returnsRequest(fn *summary.Func) bool {
	sig := fn.Signature()
	return len(sig.Results) > 0 && sig.TypeOf(sig.Results[0]).Is("net/http.Request")
}

// postKind judges a POST by the words of its chooser's name.
func postKind(said []string) model.EffectKind {
	if kind := remoteChange(said); kind != 0 && !asksOnly(said) {
		return kind
	}
	return model.Unknown
}

// asksOnly recognises names such as sendQuery and postSearch, whose verb is only about the request.
func asksOnly(said []string) bool {
	return len(said) > 0 && names.Sends[said[0]] && names.Question.Any(said[1:])
}

// doubtPresumedReads keeps a tool that is named for a change from passing as a reader on the strength of other names.
func (r *reader) doubtPresumedReads() {
	if r.job == nil || slices.ContainsFunc(r.all, func(e *Effect) bool { return e.Kind&(model.Changes|model.Unknown) != 0 }) {
		return
	}
	for _, e := range r.all {
		if e.presumed {
			e.Kind, e.Doubt = e.Kind|model.Unknown, "it looks like a question, but the tool is named for a change"
		}
	}
}

package effect

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
)

// operationKind judges the name by which a service is told what to do: "host.delete", "eth_getBalance", "get_page".
// Only the plainest of verbs make it a read.
func operationKind(name string) model.EffectKind {
	if strings.ContainsAny(name, flow.Hole+" \n") { // a prompt or a command line is no name
		return model.Unknown
	}
	said := words.Split(lastName(name))
	if kind := remoteChange(said); kind != 0 {
		return kind
	}
	if onlyReads(said) {
		return model.Read
	}
	return model.Unknown
}

func onlyReads(said []string) bool {
	isChange := func(word string) bool { return kindOfVerb(word)&model.Changes != 0 && !names.AlsoNoun[word] }
	if len(said) == 0 || slices.ContainsFunc(said, isChange) || names.MarksAsRead.In(strings.Join(said, " ")) {
		return false
	}
	// After a service's name, as in eth_getBalance, only get is sure to be a verb: new_list makes a list.
	followsService := len(said) > 1 && said[1] == "get"
	return names.OnlyReads[said[0]] || followsService || len(said) == 1 && names.Fact[said[0]]
}

// lastName returns a name without the service or subject that qualifies it.
func lastName(name string) string { return name[strings.LastIndexAny(name, "./:")+1:] }

// remoteChange returns the change that the name of a request to another service tells of, or zero.
func remoteChange(said []string) model.EffectKind {
	kind := verbOf(strings.Join(said, " "))
	if kind == 0 && len(said) > 0 && names.WritesRemotely[said[0]] {
		return model.Write
	}
	return kind & model.Changes
}

// An operation is what the messages of a call ask for.
type operation struct {
	kind model.EffectKind // zero if they name none
	name string           // of the gravest
	// isCertain says that the protocol puts the operation there. Otherwise the field may be mere data, such as a filter.
	isCertain bool
}

// operationOf reads the operation from the fields of some messages that have one of the keys.
func operationOf(messages []message, keys words.Set) operation {
	op := operation{isCertain: len(messages) > 0}
	lacking := false
	for _, m := range messages {
		asked := m.operations(keys)
		op.isCertain = op.isCertain && m.isJSONRPC()
		lacking = lacking || len(asked) == 0
		for _, name := range asked {
			op.add(name)
		}
	}
	if lacking && op.kind != 0 {
		op.kind |= model.Unknown
	}
	return op
}

func (op *operation) add(name string) {
	kind := operationKind(name)
	if gravity(kind) > gravity(op.kind) && !strings.Contains(name, flow.Hole) {
		op.name = name
	}
	op.kind |= kind
}

func (m message) isJSONRPC() bool { return m["jsonrpc"] != nil && m["method"] != nil }

func (m message) operations(keys words.Set) (asked []string) {
	if m.isJSONRPC() {
		return spellings(m["method"])
	}
	for _, key := range slices.Sorted(maps.Keys(m)) {
		if keys[key] {
			asked = append(asked, spellings(m[key])...)
		}
	}
	// A record may describe a request, as that of a webhook does.
	return slices.DeleteFunc(asked, func(name string) bool { return methodKinds[name] != 0 })
}

// note makes the operation part of what names an effect.
func (e *Effect) note(op operation) {
	if e.Named = true; op.name != "" {
		e.operation = op.name
	}
}

// readMessage judges a write to a socket by the operation that it sends.
func readMessage(e *Effect) *Effect {
	op := operationOf(messagesIn(e.Site, bodyOf(e.Call)), names.FrameOperationKey)
	said := words.Split(op.name)
	isBare := len(said) == 1 && !op.isCertain // it may only say what the frame holds, as "status" does
	if op.kind == 0 || isBare || op.kind == model.Write && names.SteersSession.Any(said) {
		op.kind = model.Unknown
	}
	e.Kind |= op.kind
	if e.note(op); op.name != "" {
		e.What += " (" + op.name + ")"
	}
	e.presumed, e.anonymous = op.kind == model.Read, op.kind == model.Unknown
	return e
}

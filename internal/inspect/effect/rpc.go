package effect

import (
	"cmp"
	"path"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
)

// procedureOf returns what a call asks another process to run. It is zero for a call that names no procedure.
func procedureOf(c *flow.Call) (op operation) {
	if method := stubMethod(c); method != "" {
		// It counts as it would if the stub were a library's.
		return operation{name: method, kind: cmp.Or(verbOf(method), remoteChange(words.Split(method)), model.Unknown)}
	}
	if !names.CallsProcedure.In(c.Name) {
		return op
	}
	for _, name := range spellings(firstString(c)) {
		if kind, isHTTP := methodKinds[name]; isHTTP {
			op.kind |= kind
		} else {
			op.add(name)
		}
	}
	return op
}

// readProcedure makes e the effect of a procedure that another process runs.
func readProcedure(e *Effect, op operation) *Effect {
	if op.kind&model.Changes != 0 && storesNothing(e.Call) {
		op.kind = op.kind&^model.Changes | model.Read
	}
	if e.note(op); op.name != "" {
		e.What += " (" + op.name + ")"
	}
	e.Kind |= op.kind
	return e
}

// stubMethod returns the method of a gRPC or Connect service that a generated stub calls, or nothing.
func stubMethod(c *flow.Call) string {
	if arg := firstString(c); arg != nil && (c.Name == "Invoke" || c.Name == "NewStream") {
		if method, ok := arg.Str(); ok && strings.Contains(method, "/") {
			return path.Base(method)
		}
	}
	if c.Pkg != "connectrpc.com/connect" {
		return ""
	}
	if made := chain(c.Receiver()); len(made) == 1 && made[0].Name == "NewClient" {
		if endings := endingsOf(made[0].Site, made[0].Arg(1)); len(endings) == 1 && endings[0] != "" {
			return path.Base(endings[0])
		}
	}
	if strings.HasSuffix(c.Pos().File, ".connect.go") {
		return ownName(c.Frame.Func)
	}
	return ""
}

// ofClientField judges the call of a client's field that holds a function, as Elasticsearch's Search does. It is nil for any other.
func (l *Library) ofClientField(c *flow.Call) *Effect {
	fn, _ := c.Fn.Only()
	if fn == nil || fn.Kind != flow.Field || fn.Type == nil || !returnsError(c.Sig) {
		return nil
	}
	ofLibrary := strings.Contains(fn.Type.Pkg, ".") && l.model.Package(fn.Type.Pkg) == nil
	kind := verbOf(fn.Type.Name)
	if !ofLibrary || kind == 0 || !isOfClient(fn) {
		return nil
	}
	what := path.Base(fn.Type.Pkg) + "." + fn.Type.Name
	return &Effect{Site: c.Site, Call: c, Kind: model.Network | kind, Medium: model.Remote, What: what, Named: true}
}

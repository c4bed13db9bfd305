package literal

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/summary"
)

// Bounds on one trace, which goes breadth first. A credential is seldom more than a few steps from its test.
const (
	maxSteps   = 80
	maxCallers = 64
	// Past this, a value has so many origins that one credential among them says nothing of it.
	nearSteps = 24
)

// textPackages hold functions whose result is their first argument in another form.
var textPackages = regexp.MustCompile(`^(strings|bytes|slices|maps|path|net/url|encoding/(base64|hex)|crypto/(md5|sha\d+))$`)

// A part tells what of a value is traced.
type part uint8

const (
	contents part = iota // itself, or the elements of a list or map
	keys                 // of a map
)

// A frame is a call that a trace has gone into, so that it comes out to the same caller.
type frame struct {
	site
	outer *frame
}

// origins are what a value may come from.
type origins struct {
	literals   []value
	credential bool
	read       bool // from a request or the settings, under whatever name
}

type step struct {
	value
	part   part
	result int // of a call
	frame  *frame
}

type tracer struct {
	*index
	origins
	queue []step
	depth int // of traces within traces
}

func (x *index) trace(v value, p part, from *frame) origins {
	return (&tracer{index: x}).run(step{value: v, part: p, frame: from})
}

func (t *tracer) run(first step) origins {
	t.queue = append(t.queue, first)
	for i := 0; i < len(t.queue); i++ { //nolint:intrange // the queue grows
		wasCredential := t.credential
		if t.visit(t.queue[i]); i >= nearSteps {
			t.credential = wasCredential
		}
	}
	return t.origins
}

// follow goes on from s to other values, for the same part.
func (t *tracer) follow(s step, values ...value) {
	for _, v := range values {
		next := step{value: v, part: s.part, frame: s.frame}
		if c := v.constant(); c != nil && c.Kind == summary.ConstString {
			t.literals = append(t.literals, v) // a table may have any number
		} else if len(t.queue) < maxSteps && !slices.Contains(t.queue, next) {
			t.queue = append(t.queue, next)
		}
	}
}

func (t *tracer) visit(s step) {
	bound, isFree := t.binding(s.value)
	switch c := s.constant(); {
	case c != nil && c.Kind == summary.ConstString:
		t.literals = append(t.literals, s.value)
	case c != nil && c.Kind == summary.ConstGlobal:
		t.credential = t.credential || secret.Named(c.Text)
		t.visitPlace(s)
	case c != nil:
	case isFree:
		t.follow(step{part: s.part}, bound)
	case int(s.ref) < len(s.fn.Params):
		t.visitParam(s)
	default:
		t.visitInstr(s, site{s.fn, s.fn.Instr(s.ref)})
	}
}

func (t *tracer) visitPlace(s step) {
	at := t.placeOf(s.value)
	if at.made.fn != s.fn {
		s.frame = nil // any function may have stored it
	}
	t.follow(s, t.stored[at]...)
	if s.part == keys {
		t.follow(step{frame: s.frame}, t.keys[at]...)
	} else {
		t.follow(s, t.elements[at]...)
	}
}

func (t *tracer) visitParam(s step) {
	t.credential = t.credential || isCredentialParam(s.fn, s.fn.Params[s.ref].Name) || isVerified(s.fn, s.fn.Params[s.ref])
	callers, outer := slices.Concat(t.callers[s.fn.ID], t.callers["."+s.fn.Method]), step{part: s.part}
	if s.frame != nil && slices.Contains(t.bodies[t.targetOf(s.frame.site)], s.fn) {
		callers, outer.frame = []site{s.frame.site}, s.frame.outer
	}
	for _, call := range callers {
		// A call of a function value has that first.
		if i := int(s.ref) + len(call.Args) - len(s.fn.Params); i >= 0 {
			t.follow(outer, call.arg(i))
		}
	}
}

// isVerified reports whether a parameter is the text that a verifier for an SDK or the adapter is given, whatever its name.
func isVerified(fn *summary.Func, param summary.Param) bool {
	sig := fn.Signature()
	if len(sig.Results) != 2 || len(sig.Members) < 2 || sig.TypeOf(sig.Members[0]).ID != "context.Context" {
		return false
	}
	says := sig.TypeOf(sig.Results[0]).Deref().Name
	return (says == "TokenInfo" || says == "Claims") && fn.Package().Type(param.Type).ID == "string"
}

// isCredentialParam goes by the name. A parser has tokens and a map keys, so those count only where a request is at hand.
func isCredentialParam(fn *summary.Func, name string) bool {
	if !names.SecretNearRequest[name] {
		return secret.Named(name)
	}
	takes := func(match func(*summary.Type) bool) bool {
		return slices.ContainsFunc(fn.Params, func(p summary.Param) bool { return match(fn.Package().Type(p.Type).Deref()) })
	}
	return name == "token" && takes(func(t *summary.Type) bool { return t.ID == "context.Context" }) ||
		takes(func(t *summary.Type) bool {
			return t.ID == "net/http.Request" || t.Pkg != "context" && names.RouterContext.In(t.Name)
		})
}

func (t *tracer) visitInstr(s step, at site) {
	switch at.Op {
	case summary.OpAlloc, summary.OpMakeMap, summary.OpMakeSlice:
		t.visitPlace(s)
	case summary.OpFieldAddr, summary.OpField:
		name, owner := at.field()
		t.credential = t.credential || secret.Named(name) && owner.Pkg != "go/token"
		if t.visitPlace(s); owner.Name == "Cookie" && name == "Value" {
			t.follow(s, at.arg(0))
		}
	case summary.OpLookup:
		if key := at.arg(1).constant(); key != nil {
			t.readNamed(key.Text)
		}
		t.follow(s, at.arg(0))
	case summary.OpCopy, summary.OpBox, summary.OpAssert, summary.OpLoad, summary.OpSlice, summary.OpIndexAddr, summary.OpIndex, summary.OpRange, summary.OpNext:
		t.follow(s, at.arg(0))
	case summary.OpPhi:
		t.followArgs(s, at)
	case summary.OpBinary:
		if token.Token(at.Aux) == token.ADD {
			t.followArgs(s, at)
		}
	case summary.OpExtract:
		s.value, s.result = at.arg(0), int(at.Aux)
		if at.fn.Instr(at.Args[0]).Op == summary.OpNext && at.Aux == 1 {
			s.part = keys
		}
		t.visit(s)
	case summary.OpCall:
		t.visitCall(s, at)
	}
}

func (t *tracer) followArgs(s step, at site) {
	for i := range at.Args {
		t.follow(s, at.arg(i))
	}
}

func (t *tracer) visitCall(s step, call site) {
	callee := call.callee()
	if callee != nil && !t.own[callee.Pkg] {
		t.visitLibraryCall(s, call, callee)
		return
	}
	inner := step{part: s.part, frame: &frame{call, s.frame}}
	for _, body := range t.bodies[t.targetOf(call)] {
		for _, in := range body.Code {
			if in.Op == summary.OpReturn && s.result < len(in.Args) {
				t.follow(inner, value{body, in.Args[s.result]})
			}
		}
	}
}

func (t *tracer) visitLibraryCall(s step, call site, callee *summary.Callee) {
	last := len(call.Args) - 1
	switch {
	case last < 0:
	case callee.Name == "BasicAuth":
		t.credential = t.credential || s.result == 1 // a user's name is no secret
	case callee.ID == "net/url.Userinfo.Password":
		t.credential = true
	case callee.ID == "append", callee.ID == "cmp.Or", strings.HasPrefix(callee.ID, "fmt.Sprint"):
		t.follow(s, call.arg(last))
		if callee.ID == "append" {
			t.follow(s, call.arg(0))
		}
	case strings.HasSuffix(callee.Pkg, "flag") && strings.HasPrefix(callee.Name, "String") && last >= 2:
		t.follow(s, call.arg(last-1)) // the default
	case names.ReadsByName.In(callee.Name):
		t.visitReader(s, call)
	case textPackages.MatchString(callee.Pkg) && callee.Recv != "":
		t.follow(s, call.arg(last))
	case textPackages.MatchString(callee.Pkg):
		t.follow(s, call.arg(0))
	}
}

func (t *tracer) visitReader(s step, call site) {
	if t.read = true; t.depth > 0 {
		return
	}
	for i := range call.Args {
		if arg := call.arg(i); arg.kind() == summary.String {
			for _, name := range (&tracer{index: t.index, depth: 1}).run(step{value: arg, frame: s.frame}).literals {
				t.readNamed(name.constant().Text)
			}
			return // any other is a default
		}
	}
}

func (t *tracer) readNamed(name string) {
	t.read, t.credential = true, t.credential || secret.Named(name) || names.PresentedCredential.In(name)
}

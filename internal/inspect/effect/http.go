package effect

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// methodKinds tells what a request does by its method. A POST may do anything.
var methodKinds = map[string]model.EffectKind{
	http.MethodGet: model.Read, http.MethodHead: model.Read, http.MethodOptions: model.Read, "PROPFIND": model.Read, "REPORT": model.Read, "QUERY": model.Read,
	http.MethodPut: model.Write, http.MethodPatch: model.Write, "MKCOL": model.Write, "MOVE": model.Write, "COPY": model.Write,
	http.MethodDelete: model.Delete, http.MethodPost: model.Unknown,
}

// A method is one that a request may have.
type method struct {
	name    string      // empty if it is not known
	chooser *flow.Frame // the function that picked it
}

// readRequest judges a call that makes or sends an HTTP request. A request counts
// where it is made, since that is where its method is given.
func readRequest(e *Effect) *Effect {
	c := e.Call
	// A client of one service puts the address after its own.
	if ofOneService := c.Recv != "" && c.Pkg != "net/http" && strings.HasPrefix(c.Name, "New"); !ofOneService && operationArg(c) == nil {
		e.Target = addressArg(c)
	}
	var methods []method
	switch request := requestArg(c); {
	case request != nil:
		if methods = changedMethods(c.Site, request); len(methods) == 0 {
			return nil
		}
		if address := c.Field(request, "URL"); !address.IsNil() {
			e.Target = address
		}
	case methodArg(c) != nil:
		methods = methodsOf(c.Site, methodArg(c))
	case c.Name == "Send" && c.Recv == "Request":
		methods = methodsOf(c.Site, c.Field(c.Receiver(), "Method"))
	case operationArg(c) != nil:
		methods = methodsOf(c.Site, c.Field(operationArg(c), "Method"))
	default:
		methods = namedMethods(c)
	}
	var gravest model.EffectKind
	what := e.What
	for _, m := range methods {
		kind := m.kind(e)
		if e.Kind |= kind; m.name != "" && (gravest == 0 || kind&model.Changes > gravest&model.Changes) {
			gravest, e.What = kind, what+" ("+strings.TrimSpace(m.name+" "+e.operation)+")"
		}
	}
	return e
}

func (m method) kind(e *Effect) model.EffectKind {
	kind, known := methodKinds[m.name]
	switch {
	case !known:
		return model.Unknown
	case kind != model.Read && e.Target != nil && allTextsMatch(e.Target, names.DryRunQuery.Regexp):
		return model.Read
	case m.name != http.MethodPost:
		return kind
	}
	return judgePost(e, m.chooser)
}

// methodsOf returns the methods that the value v may be at a point.
func methodsOf(at flow.Site, v *flow.Value) []method {
	var methods []method
	for _, option := range v.Unbox().Options(at.Cond) {
		if flow.Excludes(option.When, at.Cond) {
			continue
		}
		for _, leaf := range option.Value.Leaves() {
			name, known := leaf.Str()
			if known && name == "" {
				name = http.MethodGet
			}
			methods = append(methods, method{strings.ToUpper(name), at.Speller(leaf)})
		}
	}
	return methods
}

// changedMethods returns the methods of a request that is sent, unless it was counted where it was made.
func changedMethods(at flow.Site, request *flow.Value) []method {
	set := at.Field(request, "Method")
	if slices.ContainsFunc(set.Leaves(), (*flow.Value).Scalar) && !request.IsNil() {
		return methodsOf(at, set)
	}
	if isInTransport(at) || requestMaker(request) != nil {
		return nil
	}
	return []method{{}}
}

// isInTransport reports whether a client has called some code to deliver a request, which counts where it was made.
func isInTransport(at flow.Site) bool {
	return at.Inside(func(f *flow.Frame) bool {
		return f.Via != nil && (f.Func.Method == "RoundTrip" || f.Via.Name == "Do" || f.Via.Name == "RoundTrip" || isDialer(f.Func))
	}) != nil
}

func isDialer(fn *summary.Func) bool {
	sig := fn.Signature()
	return len(sig.Results) > 0 && sig.TypeOf(sig.Results[0]).Is("net.Conn")
}

// requestMaker returns the call that made a request, looking through WithContext and the like, or nil.
func requestMaker(request *flow.Value) *flow.Call {
	for _, link := range chain(request) {
		if names.StartsRequest.In(link.Name) {
			return link
		}
		if link.Name == "FromRequest" {
			return requestMaker(link.Arg(0))
		}
	}
	return nil
}

// namedMethods finds the method in the name of a call, or of one that built its receiver.
func namedMethods(c *flow.Call) []method {
	for _, link := range append([]*flow.Call{c}, chain(c.Receiver())...) {
		if link.Name == "Verb" || link.Name == "Method" {
			return methodsOf(link.Site, link.Arg(0))
		}
		if link.Name == "GetLogs" && strings.HasPrefix(link.Pkg, "k8s.io/client-go/") {
			return []method{{http.MethodGet, link.Frame}}
		}
		if said := words.Split(link.Name); len(said) > 0 && methodKinds[strings.ToUpper(said[0])] != 0 && (link == c || len(said) == 1) {
			return []method{{strings.ToUpper(said[0]), link.Frame}}
		}
	}
	if names.SendsForm.In(c.Name) {
		return []method{{http.MethodPost, c.Frame}}
	}
	return []method{{}}
}

// methodArg returns the method of a call such as NewRequest(method, address), or nil.
func methodArg(c *flow.Call) *flow.Value {
	texts := argsOfType(c, isString)
	hasAddress := len(texts) >= 2 || len(texts) == 1 && urlArg(c) != nil
	if hasAddress && (names.MakesRequest.In(c.Name) || c.Name == "Execute") {
		return texts[0]
	}
	return nil
}

func urlArg(c *flow.Call) *flow.Value {
	return argOfType(c, func(t *summary.Type) bool { return t.Is("net/url.URL") })
}

// operationArg returns the description of a request that go-swagger's clients submit, or nil.
func operationArg(c *flow.Call) *flow.Value {
	return argOfType(c, func(t *summary.Type) bool { return t.Is("github.com/go-openapi/runtime.ClientOperation") })
}

func requestArg(c *flow.Call) *flow.Value {
	return argOfType(c, func(t *summary.Type) bool {
		return t.Is("net/http.Request") || t.Is("github.com/hashicorp/go-retryablehttp.Request")
	})
}

// addressArg returns the argument that says where a request or a connection goes, or nil.
func addressArg(c *flow.Call) *flow.Value {
	if texts := argsOfType(c, isString); len(texts) >= 2 && (methodArg(c) != nil || strings.HasPrefix(c.Name, "Dial")) {
		return texts[1]
	}
	if operation := operationArg(c); operation != nil {
		return c.Field(operation, "PathPattern")
	}
	return cmp.Or(urlArg(c), firstString(c))
}

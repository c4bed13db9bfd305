package token

import (
	gotoken "go/token"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

// maxPrefix is the length up to which a piece of a token gives nothing away.
const maxPrefix = 20

// keepsText matches the library functions whose result still holds the text that they are given.
var keepsText = regexp.MustCompile(`^(strings|bytes|errors|net/url|encoding/(base64|hex|json)|regexp)\.|^fmt\.(Sprint|Errorf|Append)|` +
	`^strconv\.Quote|^io\.NopCloser|^github\.com/pkg/errors\.|^net/http\.Header\.Clone`)

// carried returns the bearer token or API key that can be read out of v, if
// there is one. A hash of it, a short piece and the claims in it do not count.
func (t *Tracker) carried(at flow.Site, v *flow.Value) (routing.Credential, bool) {
	return t.find(at, v, search{})
}

func (t *Tracker) find(at flow.Site, v *flow.Value, s search) (routing.Credential, bool) {
	if len(t.credentials) == 0 || v.Scalar() {
		return routing.Credential{}, false
	}
	s.Tracker, s.seen, s.objects = t, map[*flow.Value]bool{}, map[*flow.Object]bool{}
	s.in(at, v)
	return s.found, s.found.Value != nil
}

type search struct {
	*Tracker
	seen             map[*flow.Value]bool
	objects          map[*flow.Object]bool
	printed, encoded bool // the value is shown as text, or as JSON, which a type may do in its own way
	found            routing.Credential
}

func (s *search) in(at flow.Site, v *flow.Value) bool {
	if s.seen[v] || v.Scalar() || !s.mayHold(v) && (v.Symbolic() || v.Kind == flow.Concat) {
		return false
	}
	if s.seen[v] = true; isShort(v, at.Cond) {
		return false
	}
	if credential, ok := s.credentials[v]; ok {
		// A library that parses the request gives what the token stands for.
		if (credential.Kind == routing.Authorization || credential.Kind == routing.APIKey) && !v.Has(flow.FromLibrary) {
			s.found = credential
			return credential.Kind == routing.Authorization // past a key, it may yet hold the bearer token
		}
		return false
	}
	if path := s.routes.AdaptedPath(v); path != nil {
		return s.inAdapted(v, path)
	}
	within := func(values ...*flow.Value) bool {
		return slices.ContainsFunc(values, func(v *flow.Value) bool { return s.in(at, v) })
	}
	switch v.Kind {
	case flow.Box:
		if methods := s.printers(v); methods != nil {
			return !slices.ContainsFunc(methods, func(method string) bool { return !s.printsToken(at, v, method) })
		}
		return within(v.Args...)
	case flow.Concat, flow.Tuple, flow.Cast:
		return within(v.Args...)
	case flow.Func:
		return !s.printed && slices.ContainsFunc(v.Args, func(free *flow.Value) bool { return s.mayHold(free) && s.in(at, free) })
	case flow.Choice:
		return slices.ContainsFunc(v.Options(at.Cond), func(alt flow.Alt) bool { return !isShort(alt.Value, alt.When) && s.in(at, alt.Value) })
	case flow.List:
		return slices.ContainsFunc(at.Items(v), func(item flow.Item) bool { return !s.isMasked(at, item) && s.in(at, item.Value) })
	case flow.Map:
		entries, _ := at.Entries(v)
		return s.mayHold(v) && slices.ContainsFunc(entries, func(e flow.Entry) bool { return s.in(at, e.Value) })
	case flow.Pointer, flow.Struct:
		return s.inObject(at, v)
	case flow.Result:
		return s.inResult(v)
	case flow.Field:
		return v.Text == "Raw" && s.parsedFrom(v.Args[0])
	case flow.Element:
		return !isScheme(v) && within(v.Args[0])
	case flow.Unknown:
		return within(v.Overflow()...) || len(v.Args) == 1 && isWhole(v) && within(v.Args[0])
	}
	return false
}

func (s *search) inObject(at flow.Site, v *flow.Value) bool {
	if s.objects[v.Obj] || !s.mayHold(v) {
		return false
	}
	s.objects[v.Obj] = true
	if held := at.Deref(v); held.Kind != flow.Struct {
		return s.in(at, held)
	}
	return slices.ContainsFunc(at.Fields(v), func(field flow.Entry) bool {
		return (!s.encoded || s.encodes(v.Obj.Type, field.Key.Text)) && s.in(at, field.Value)
	})
}

func (s *search) inResult(v *flow.Value) bool {
	c := v.Call
	args := c.Args
	switch sdk := s.model.SDKOf(c.Pkg) != nil; {
	case v.Int < 0 || v.Type != nil && (v.Type.Kind == summary.Bool || v.Type.Kind == summary.Int):
		return false
	case len(args) == 1 && names.Copies.In(c.Name):
		return s.in(c.Site, args[0])
	case sdk && !strings.HasPrefix(c.Name, "New") || !sdk && !keepsText.MatchString(c.ID):
		return false
	case v.Int > 0 && v.Type != nil && v.Type.ID == "error", c.Name == "Cut" && v.Int == 0, strings.HasPrefix(c.Name, "Decode"):
		return false
	case strings.HasPrefix(c.Name, "Split") && c.Arg(1).Text == ".", c.Name == "Repeat", strings.HasPrefix(c.Name, "ReplaceAll") && c.Pkg == "regexp":
		return false // the parts of a JWT, or a mask
	case c.Pkg == "strings" && c.Recv == "":
		args = args[:1]
	}
	printed, encoded := s.printed, s.encoded
	defer func() { s.printed, s.encoded = printed, encoded }()
	s.printed, s.encoded = true, c.Pkg == "encoding/json" || encoded && c.Pkg != "fmt"
	return slices.ContainsFunc(args, func(arg *flow.Value) bool { return s.in(c.Site, arg) })
}

// parsedFrom reports whether v is what a token library has made of the token.
func (s *search) parsedFrom(v *flow.Value) bool {
	c := v.From()
	return c != nil && isLibrary(c) && s.in(c.Site, c.Arg(0))
}

// printers returns the methods by which the own type in an interface may decide how it is shown.
// A transport or handler is given to a tracer to be wrapped, and is not printed at all.
func (s *search) printers(v *flow.Value) []string {
	declared := s.model.Machine.Declaration(v.Type.Deref())
	if !s.printed || declared == nil {
		return nil
	}
	names := []string{"String", "Error", "Format", "LogValue", "MarshalJSON", "MarshalLogObject", "RoundTrip", "ServeHTTP"}
	if s.encoded {
		names = []string{"Error", "MarshalJSON", "MarshalText"}
	}
	var methods []string
	for _, method := range declared.Methods {
		if slices.Contains(names, method.Name) {
			methods = append(methods, method.Name)
		}
	}
	return methods
}

// printsToken calls one of those methods, and reports whether what it returns or logs holds the token.
func (s *search) printsToken(at flow.Site, v *flow.Value, method string) bool {
	if s.retrying || method == "RoundTrip" || method == "ServeHTTP" {
		return false
	} else if _, holds := s.carried(at, v.Unbox()); !holds {
		return false
	}
	s.retrying = true
	defer func() { s.retrying = false }()
	var shown []*flow.Value
	machine := s.model.Machine
	run := machine.Serve(at.Cond, func() { shown, at = append(shown, machine.CallMethod(v, method).Nth(0)), machine.Here() })
	for _, c := range run.Calls {
		if s.Library.Logs(c) {
			shown = append(shown, c.Params()...)
		}
	}
	return s.in(at, flow.NewTuple(shown...))
}

// encodes reports whether JSON has a field of a struct.
func (s *search) encodes(t *summary.Type, field string) bool {
	declared := s.model.Machine.Declaration(t)
	if declared == nil {
		declared = t
	}
	return gotoken.IsExported(field) && (declared == nil || !slices.ContainsFunc(declared.Members, func(m summary.Member) bool {
		return m.Name == field && reflect.StructTag(m.Tag).Get("json") == "-"
	}))
}

// isScheme reports whether v is the first word of a header, as "Bearer".
func isScheme(v *flow.Value) bool {
	split, index := v.Args[0].From(), v.Args[1]
	return split != nil && split.Pkg == "strings" && index.Kind == flow.Int && index.Int == 0 && (split.Name == "Fields" || split.Arg(1).Text == " ")
}

var precision = regexp.MustCompile(`^%[-\d]*\.(\d+)[sqv]$`)

// isWhole reports whether v, which is computed from one value, has all or most of that.
func isWhole(v *flow.Value) bool {
	if match := precision.FindStringSubmatch(v.Text); match != nil {
		n, _ := strconv.Atoi(match[1])
		return n > maxPrefix
	}
	return v.Text != "%T" && v.Text != "%p" && (v.Text != flow.Substring || v.Int == 0 || v.Int > maxPrefix)
}

// isShort reports whether the branch that selects v has found it to be no longer than a prefix.
func isShort(v *flow.Value, when *flow.Cond) bool {
	const lookBack = 3
	for i, c := 0, when; i < lookBack && c.Parent != nil; i, c = i+1, c.Parent {
		test := c.Test
		if test.Kind != flow.Operation || len(test.Args) != 2 || test.Args[0].Kind != flow.Length || test.Args[0].Args[0] != v.Unbox() {
			continue
		}
		if limit := test.Args[1]; limit.Kind == flow.Int && limit.Int <= 2*maxPrefix && test.Op != gotoken.EQL &&
			c.Holds == (test.Op == gotoken.LSS || test.Op == gotoken.LEQ) {
			return true
		}
	}
	return false
}

// argument returns the credential that one of a call's arguments carries.
func (t *Tracker) argument(c *flow.Call) (routing.Credential, bool) {
	for _, arg := range operands(c) {
		if credential, ok := t.carried(c.Site, arg); ok {
			return credential, true
		}
	}
	return routing.Credential{}, false
}

// operands returns the arguments of a call other than its context, for which an own type that holds anything may stand in.
func operands(c *flow.Call) []*flow.Value {
	if c.Sig != nil && len(c.Sig.Members) > 0 && len(c.Params()) > 0 && c.Sig.TypeOf(c.Sig.Members[0]).ID == "context.Context" {
		return c.Params()[1:]
	}
	return c.Params()
}

package surface

import (
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/guard"
)

// throughLibrary takes the request through a library's wrapper, and then calls next.
func (t *trip) throughLibrary(maker *flow.Call, next func()) {
	w := wrapperOf(maker)
	if w == nil {
		name := maker.Short()
		if maker.Fn != nil {
			name = "the function " + maker.Fn.Describe(1)
		}
		t.cannotSee(name)
		next()
		return
	}
	switch w.does {
	case stripsPrefix:
		outer := t.at
		t.at = t.at.strip(spellPath(maker.Arg(0)))
		next()
		t.at = outer
	case checksOrigin:
		t.onlyIf(t.Unknown(nil, guard.OriginTest, flow.FromRequest), next)
	case forwardsAddress:
		t.SetField(t.request, t.Unknown(nil, guard.ForwardedAddress, flow.FromRequest), "RemoteAddr")
		next()
	case chains:
		t.pipe(byWrapping, t.chained(maker), next)
	case checksToken:
		t.checkCredential(maker, Authorization, next)
	case checksBasic:
		t.checkCredential(maker, Basic, next)
	case passes:
		next()
	}
}

// chained returns the middleware that a chain was built from.
func (t *trip) chained(c *flow.Call) []use {
	var uses []use
	args := c.Params()
	if earlier := c.Receiver().From(); earlier != nil {
		uses = t.chained(earlier)
	}
	if strings.HasPrefix(c.Name, "Then") || strings.HasPrefix(c.Name, "Handler") {
		return uses
	}
	for _, arg := range args {
		if arg.Kind != flow.List {
			arg = flow.NewList(arg)
		}
		for _, item := range c.Items(arg) {
			uses = append(uses, use{middleware: item.Value, when: item.When})
		}
	}
	return uses
}

// checkCredential does what a library's guard does. If it was given a function
// that verifies, that decides; a skipper lets a request pass untested.
func (t *trip) checkCredential(maker *flow.Call, kind CredentialKind, next func()) {
	var verifier, skipper *flow.Value
	for _, arg := range maker.Params() {
		for _, item := range append(maker.Items(arg), flow.Item{Value: arg}) {
			if item.Value.Kind == flow.Func {
				verifier = item.Value
			}
			for _, field := range maker.Fields(item.Value) {
				switch field.Key.Text {
				case "Validator", "Authorizer":
					verifier = field.Value
				case "Skipper", "Next", "Filter":
					skipper = field.Value
				}
			}
		}
	}
	var passed []flow.Site
	pass := func() { passed = append(passed, t.Here()) }
	check := func() {
		credential := t.noteCredential(kind, "", newCredential(maker, 0, nil))
		present := t.Unknown(nil, guard.LibraryTest+maker.Short(), flow.FromRequest|flow.FromCredential)
		if verifier == nil {
			present.Mark(flow.FromLibrary)
		}
		t.onlyIf(present, func() { t.verify(verifier, credential, pass) })
	}
	if skipper == nil {
		check()
	} else {
		t.branch(t.callHandler(skipper), pass, check)
	}
	t.resume(passed, next)
}

// verify calls a function that is given a credential, and then next if that succeeds.
func (t *trip) verify(verifier, credential *flow.Value, next func()) {
	if verifier == nil {
		next()
		return
	}
	t.eachOption(verifier, func(fn *flow.Value) {
		if fn = fn.Unbox(); fn.Kind != flow.Func || fn.Sym.Body == nil {
			t.onlyIf(t.Unknown(nil, guard.LibraryTest+credential.Call.Short(), flow.FromCredential|flow.FromLibrary), next)
			return
		}
		args := t.argumentsFor(fn)
		for i, param := range fn.ParamTypes() {
			if param.ID == "string" {
				args[i] = credential
			}
		}
		results, sig := t.Call(fn, args...), fn.Sym.Body.Signature()
		var each func(int)
		each = func(i int) {
			switch {
			case i == len(sig.Results):
				next()
			case sig.TypeOf(sig.Results[i]).ID == "error":
				t.onlyIf(t.IsZero(results.Nth(i)), func() { each(i + 1) })
			case sig.TypeOf(sig.Results[i]).ID == "bool":
				t.onlyIf(results.Nth(i), func() { each(i + 1) })
			default:
				each(i + 1)
			}
		}
		each(0)
	})
}

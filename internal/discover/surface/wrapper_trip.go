package surface

import (
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/guard"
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
		t.at.stripped = joinPaths(t.at.stripped, strings.TrimSuffix(spellPath(maker.Arg(0)), "/"))
		t.addHop(func(p *probe) bool { return strings.HasPrefix(p.escaped, spellPath(maker.Arg(0))) })
		t.changePath(guard.TrimPrefix, flow.NewString(spellPath(maker.Arg(0))))
		next()
		t.at = outer
	case stripsSlash:
		t.changePath(guard.TrimSuffix, flow.NewString("/"))
		next()
	case replacesInPath:
		t.changePath(guard.ReplaceAll, maker.Arg(0), maker.Arg(1))
		fallthrough
	case rewritesPath:
		t.rewrites = append(t.rewrites, rewrite{maker.Short(), t.Here().Time})
		next()
	case steersChi:
		t.steerChi(maker.Name)
		next()
	case appliesIf:
		t.applyIf(t.callHandler(maker.Arg(1)), byWrapping, maker.Arg(0), next)
	case appliesUnless:
		t.applyIf(flow.Not(t.callHandler(maker.Arg(1))), onlyAfterAsking, maker.Arg(0), next)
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

// applyIf takes the request through middleware where a test holds, and past it elsewhere.
func (t *trip) applyIf(test *flow.Value, how passing, middleware *flow.Value, next func()) {
	t.stage(t.Here().Cond, func(pass func()) {
		t.branch(test, func() { t.pipe(how, []use{{middleware: middleware, when: t.Here().Cond}}, pass) }, pass)
	}, next)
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

// A guardConfig is what a library's guard has been told. Each part may be nil.
type guardConfig struct {
	verifier *flow.Value // decides on a credential
	skipper  *flow.Value // lets a request pass untested
	onError  *flow.Value // is given the request that is refused
	// forgives says that the request goes on if onError returns nil, and optional that it does if it has no credential.
	forgives, optional *flow.Value
}

func readGuardConfig(maker *flow.Call) (config guardConfig) {
	fields := map[string]**flow.Value{
		"Validator": &config.verifier, "Authorizer": &config.verifier, "Skipper": &config.skipper, "Next": &config.skipper, "Filter": &config.skipper,
		"ErrorHandler": &config.onError, "Unauthorized": &config.onError, "ContinueOnIgnoredError": &config.forgives,
	}
	for _, arg := range maker.Params() {
		for _, item := range append(maker.Items(arg), flow.Item{Value: arg}) {
			if item.Value.Kind == flow.Func {
				config.verifier = item.Value
			}
			for _, field := range maker.Fields(item.Value) {
				isDefault := field.Value.IsNil() || field.Value.Kind == flow.Func && field.Value.Sym.Name == "DefaultSkipper" && field.Value.Sym.Body == nil
				if part := fields[field.Key.Text]; part != nil && !isDefault {
					*part = field.Value
				}
			}
		}
	}
	if made := maker.Receiver().From(); made != nil {
		config.optional = optionOf(made, "WithCredentialsOptional")
	}
	return config
}

// checkCredential does what a library's guard does.
func (t *trip) checkCredential(maker *flow.Call, kind CredentialKind, next func()) {
	config := readGuardConfig(maker)
	var passed []flow.Site
	pass := func() { passed = append(passed, t.Here()) }
	check := func() {
		credential := t.noteCredential(kind, "", newCredential(maker, 0, nil))
		present := t.Unknown(nil, guard.LibraryTest+maker.Short(), flow.FromRequest|flow.FromCredential)
		if config.verifier == nil {
			present.Mark(flow.FromLibrary)
		}
		// Nobody gets in by being refused who could not by bringing nothing, so the one stands for the other.
		t.branch(present, func() { t.verify(config.verifier, credential, pass) }, func() { t.afterRefusal(maker, config, pass) })
	}
	if config.skipper == nil {
		check()
	} else {
		t.branch(t.callHandler(config.skipper), pass, check)
	}
	t.resume(passed, next)
}

// afterRefusal calls pass wherever a library's guard has been told to let on a request that it does not accept.
func (t *trip) afterRefusal(maker *flow.Call, config guardConfig, pass func()) {
	switch {
	case config.optional != nil:
		t.onlyIf(config.optional, pass)
	case config.onError == nil:
	case config.forgives != nil:
		t.onlyIf(config.forgives, func() { t.onlyIf(t.IsZero(t.callHandler(config.onError)), pass) })
	case strings.HasPrefix(maker.Pkg, "github.com/gofiber/"):
		t.throughLink(onlyAfterAsking, config.onError, pass)
	}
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

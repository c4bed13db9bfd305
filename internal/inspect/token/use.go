package token

import (
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/discover/routing"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

// A Use is a call that gets a caller's claims out of a token.
type Use struct {
	*flow.Call
	What string // its name in a message
	// Proof says when the call itself shows the token to be genuine. It is empty if it never does.
	Proof []guard.Check
	// Audience says when the call itself compares the audience.
	Audience []guard.Check
	// Off names the option that can turn that off, and OffAt is the call that is given it.
	Off   string
	OffAt *flow.Call
	// OAuth says that the token comes from an authorization server, rather than from the program's own login.
	OAuth bool
}

// Uses returns the calls of the scene that read or verify a caller's token.
func (s *Scene) Uses() []*Use {
	if s.uses != nil {
		return s.uses
	}
	s.uses = []*Use{}
	for _, c := range s.Run.Calls {
		if !slices.ContainsFunc(c.Args, func(arg *flow.Value) bool {
			return arg.Has(flow.FromCredential) || isLibrary(c) && arg.Has(flow.FromRequest)
		}) {
			continue
		}
		switch entry := entryOf(c); {
		case entry != nil && entry.does != validates:
			s.uses = append(s.uses, s.newUse(c, entry))
		case s.decodesByHand(c):
			s.uses = append(s.uses, s.handUse(c))
		}
	}
	for _, d := range s.delivered() {
		if d.introspects() && s.Library.Sends(d.Request) {
			s.uses = append(s.uses, &Use{Call: d.Request, What: "asking its issuer", Proof: always, OAuth: true})
		}
	}
	return s.uses
}

func (s *Scene) newUse(c *flow.Call, entry *entry) *Use {
	var t terms
	if entry.terms != nil {
		t = entry.terms(c)
	}
	use := &Use{Call: c, What: c.Short(), Audience: t.audience, Off: t.off, OffAt: t.offAt, OAuth: entry.oauth || s.usesKeySet(c)}
	if entry.does == verifies && !s.allowsNone(c) {
		use.Proof = []guard.Check{{Unset: t.unsigned}}
	}
	if slices.ContainsFunc(c.Params(), s.validatesItself) {
		use.Audience = always
	}
	return use
}

// allowsNone reports whether the key function has golang-jwt accept a token with no signature.
func (s *Scene) allowsNone(c *flow.Call) bool {
	return slices.ContainsFunc(s.Run.Frames, func(f *flow.Frame) bool {
		return f.Via == c && slices.ContainsFunc(f.Returns, func(r flow.Return) bool {
			return !r.Fails && len(r.Values) > 0 && r.Values[0].Unbox().Text == "none signing method allowed"
		})
	})
}

// validatesItself reports whether v is of an own type of claims whose method, which the library calls, looks at the audience.
func (s *Scene) validatesItself(v *flow.Value) bool {
	if v.Kind != flow.Box || s.model.Machine.Declaration(v.Type.Deref()) == nil {
		return false
	}
	owner := v.Type.Deref()
	return slices.ContainsFunc([]string{".Validate", ".Valid"}, func(method string) bool {
		fn := s.model.Package(owner.Pkg).Func(owner.ID + method)
		if fn == nil || fn.Wrapper {
			return false
		}
		run := s.model.Machine.Serve(s.Run.Cond, func() {
			s.model.Machine.Call(s.model.Machine.FuncValue(fn), s.model.Machine.Unknown(v.Type, "claims", flow.FromCredential))
		})
		return slices.ContainsFunc(run.Tests, func(c *flow.Cond) bool { return s.comparesAudience(c.Test) })
	})
}

// decodesByHand reports whether a call reads JSON out of a part of a JWT.
func (s *Scene) decodesByHand(c *flow.Call) bool {
	if c.ID != "encoding/json.Unmarshal" && c.ID != "encoding/json.Decoder.Decode" {
		return false
	}
	var decoded, split bool
	c.Walk(c.Args[0], func(v *flow.Value) bool {
		if call := v.From(); call != nil {
			decoded = decoded || call.Pkg == "encoding/base64" || call.Name == "DecodeSegment"
			split = split || call.Pkg == "strings" && call.Arg(1).Text == "."
		}
		return v.Has(flow.FromCredential) && !v.Type.Is("net/http.Response")
	})
	return decoded && split
}

// handUse describes JWT code of the program's own. It verifies if no library does, and it checks a signature.
func (s *Scene) handUse(c *flow.Call) *Use {
	use := &Use{Call: c, What: "decoding it by hand"}
	if slices.ContainsFunc(s.Run.Calls, func(other *flow.Call) bool { e := entryOf(other); return e != nil && e.does == verifies }) {
		return use
	}
	for _, other := range s.Run.Calls {
		if checksSignature(other) && !flow.Excludes(other.Cond, c.Cond) {
			use.Proof = append(use.Proof, guard.Check{When: []*flow.Cond{other.Cond}})
			use.OAuth = use.OAuth || s.usesKeySet(other)
		}
	}
	return use
}

func checksSignature(c *flow.Call) bool {
	return strings.HasPrefix(c.Pkg, "crypto/") && (strings.HasPrefix(c.Name, "Verify") || c.ID == "crypto/hmac.New") ||
		isLibrary(c) && strings.HasPrefix(c.Recv, "SigningMethod") && c.Name == "Verify"
}

// usesKeySet reports whether a call verifies with keys that an issuer publishes.
func (s *Scene) usesKeySet(c *flow.Call) bool {
	isKeySet := func(v *flow.Value) bool {
		switch v.Kind {
		case flow.Result:
			return names.KeySet.In(v.Call.ID)
		case flow.Func:
			return names.KeySet.In(v.Sym.ID)
		case flow.Box:
			return names.KeySet.In(v.Type.ID)
		}
		return v.Kind != flow.Unknown && names.KeySet.In(v.Text)
	}
	inKeyFunc := func(f *flow.Frame) bool { return f.Via == c }
	return slices.ContainsFunc(c.Params(), func(arg *flow.Value) bool {
		// What a function has captured may be the whole server.
		found := false
		c.Walk(arg, func(v *flow.Value) bool {
			found = found || isKeySet(v)
			return !found && (v.Kind != flow.Func || v.Sym.Body == nil) && !v.Has(flow.FromRequest)
		})
		return found
	}) || slices.ContainsFunc(s.Run.Frames, func(f *flow.Frame) bool {
		return names.KeySet.In(f.Func.Name) && (inKeyFunc(f) || f.Site.Inside(inKeyFunc) != nil || f.Site.Frame == c.Frame)
	}) || slices.ContainsFunc(s.Run.Calls, func(inner *flow.Call) bool {
		return inner.Inside(inKeyFunc) != nil && (names.KeySet.In(inner.ID) || inner.Pkg == "net/http")
	})
}

// unverified tells with which settings a request gets through on claims that nothing has verified. It returns nil if none does.
func (s *Scene) unverified(use *Use) *guard.Evasion {
	proofs := slices.Clone(use.Proof)
	for _, other := range s.Uses() {
		if other != use {
			proofs = append(proofs, under(other.Cond, other.Proof)...)
		}
	}
	if s.Tool != nil && slices.ContainsFunc(s.Endpoints, func(e *routing.Endpoint) bool { return e.Guard.Verifies && !e.InTools }) {
		return nil
	}
	return guard.Evade(s.question(), use.Cond, proofs, s.verifiesOtherwise)
}

// verifiesOtherwise reports whether a test judges the token by other means than its claims: by a secret, a table or a service.
func (s *Scene) verifiesOtherwise(test guard.Test) bool {
	v := test.Subject
	if slices.ContainsFunc(s.Uses(), func(use *Use) bool { return s.derives(v, use.Call) }) {
		return false
	}
	call := rootOf(v).From()
	if call != nil && (packageOf(call) == goJose || packageOf(call) == goJose+"/jwt") {
		return false // it only takes the token apart
	}
	return v.Has(flow.FromCredential) && (v.Has(flow.FromLibrary) || v.Kind == flow.HasKey || test.Compares && test.Other != nil && isSecret(test.Other))
}

// isSecret tells what a token may be compared with from the empty string and a scheme's name.
func isSecret(v *flow.Value) bool { return !v.Scalar() || len(v.Text) > len("Bearer ") }

func under(cond *flow.Cond, checks []guard.Check) []guard.Check {
	checks = slices.Clone(checks)
	for i := range checks {
		checks[i].When = append(slices.Clip(checks[i].When), cond)
	}
	return checks
}

// rootOf returns the value that v is a part or another form of.
func rootOf(v *flow.Value) *flow.Value {
	for len(v.Args) > 0 && v.Symbolic() && v.Kind != flow.Result {
		if v.Kind == flow.Setting {
			v = v.Args[len(v.Args)-1] // what a decoder may have put over the default
		} else {
			v = v.Args[0]
		}
	}
	return v
}

func hasKind(t *summary.Type, kind summary.Kind) bool { return t != nil && t.Kind == kind }

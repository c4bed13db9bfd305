package token

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// terms are what one call of a library is told to do.
type terms struct {
	// audience holds the ways in which it compares the audience.
	audience []guard.Check
	// off names the option that can turn that off, and offAt is the call that is given it.
	off   string
	offAt *flow.Call
	// unsigned are the values that have it skip the signature, unless they are zero.
	unsigned []*flow.Value
	// unseen says that some of its options are not in sight, and so that audience is a guess.
	unseen bool
}

// always is a check that has no conditions. It also stands for whatever cannot be seen into.
var always = []guard.Check{{}}

// An option is a functional option that a call is given.
type option struct {
	*flow.Call
	when *flow.Cond
}

// optionsOf returns the options of a call and of the parser that it uses, and whether there are no others.
func optionsOf(c *flow.Call) (options []option, complete bool) {
	complete = true
	madeBy := func(at flow.Site, v *flow.Value, when *flow.Cond) {
		for _, alt := range v.Unbox().Options(at.Cond) {
			switch maker := alt.Value.From(); {
			case maker != nil && isLibrary(maker):
				inner, whole := optionsOf(maker)
				options = append(options, option{maker, when.And(alt.When)})
				if maker.Name == "NewParser" || maker.Name == "NewValidator" || maker.Name == "WithParser" {
					options, complete = append(options, inner...), complete && whole
				}
			case alt.Value.Unbox().Symbolic():
				complete = false
			}
		}
	}
	if c.Name == "WithParser" {
		madeBy(c.Site, c.Arg(0), c.Cond)
	}
	if c.Recv == "Parser" || c.Recv == "Validator" {
		madeBy(c.Site, c.Receiver(), c.Cond)
	}
	if c.Sig != nil && c.Sig.Variadic {
		for _, item := range c.Items(c.Args[len(c.Args)-1]) {
			madeBy(c.Site, item.Value, item.When)
		}
	}
	return options, complete
}

// nonEmpty returns the ways in which a list has an element, even an empty string.
func nonEmpty(at flow.Site, list *flow.Value, when *flow.Cond) []guard.Check {
	var checks []guard.Check
	for _, alt := range list.Options(at.Cond) {
		if alt.Value.Symbolic() {
			checks = append(checks, guard.Check{When: []*flow.Cond{when, alt.When}, Set: []*flow.Value{alt.Value}})
			continue
		}
		for _, item := range at.Items(alt.Value) {
			checks = append(checks, guard.Check{When: []*flow.Cond{when, alt.When, item.When}})
		}
	}
	return checks
}

func golangJWTTerms(c *flow.Call) terms {
	options, complete := optionsOf(c)
	var t terms
	var validation *option
	for _, o := range options {
		switch o.Name {
		case "WithAudience", "WithAllAudiences":
			// Up to v5.2.2 it takes one string, and an empty one turns the check off. Since then that refuses every token.
			if o.Sig.Variadic {
				t.audience = append(t.audience, nonEmpty(o.Site, o.Arg(0), o.when)...)
			} else {
				t.audience = append(t.audience, guard.Check{When: []*flow.Cond{o.when}, Set: []*flow.Value{o.Arg(0)}})
			}
		case "WithoutClaimsValidation":
			validation = &o
		}
	}
	if validation != nil && c.Recv != "Validator" && c.Cond.Implies(validation.when) {
		t.audience, t.off, t.offAt = nil, validation.Name, validation.Call
	}
	if !complete {
		t.audience, t.unseen = always, len(t.audience) == 0
	}
	if hasNoKey(c) {
		t.unsigned = []*flow.Value{flow.NewBool(true)}
	}
	return t
}

// hasNoKey reports whether a parser is given no key function. It then fails, but still returns the claims.
func hasNoKey(c *flow.Call) bool {
	if c.Sig == nil {
		return false
	}
	i := slices.IndexFunc(c.Sig.Members, func(m summary.Member) bool { return c.Sig.TypeOf(m).Name == "Keyfunc" })
	return i >= 0 && c.Arg(i).Kind == flow.Zero && !c.Arg(i).Soft
}

// oidcTerms reads the verifier's Config. With an empty ClientID and the check on, it refuses every token.
func oidcTerms(c *flow.Call) terms {
	var t terms
	for _, alt := range c.Receiver().Options(c.Cond) {
		maker := alt.Value.From()
		if alt.Value.Kind == flow.Zero {
			continue
		} else if maker == nil || packageOf(maker) != goOIDC || len(maker.Args) == 0 {
			return terms{audience: always, unseen: true}
		}
		config := maker.Args[len(maker.Args)-1]
		skips := maker.Field(config, "SkipClientIDCheck")
		t.audience = append(t.audience, guard.Check{When: []*flow.Cond{alt.When}, Unset: []*flow.Value{skips}})
		t.unsigned = append(t.unsigned, maker.Field(config, "InsecureSkipSignatureCheck"))
		if !skips.IsNil() {
			t.off, t.offAt = "SkipClientIDCheck", maker
		}
	}
	if t.audience == nil {
		t.audience, t.unseen = always, true // the verifier is set where it was not seen
	}
	return t
}

// jwxTerms reads the options of Parse and Validate. An empty audience refuses every token.
func jwxTerms(c *flow.Call) terms {
	options, complete := optionsOf(c)
	var t terms
	var needed []*flow.Value
	for _, o := range options {
		claim, named := o.Arg(0).Str()
		switch {
		case o.Name == "WithAudience" || o.Name == "WithValidator" || o.Name == "WithClaimValue" && (!named || claim == "aud"):
			t.audience = append(t.audience, guard.Check{When: []*flow.Cond{o.when}})
		case o.Name == "WithValidate" && c.Cond.Implies(o.when):
			needed = append(needed, o.Arg(0))
			if on, _ := o.Arg(0).Truth(); !on {
				t.off, t.offAt = o.Name, o.Call
			}
		case o.Name == "WithVerify" && c.Cond.Implies(o.when):
			t.unsigned = append(t.unsigned, flow.Not(o.Arg(0)))
		}
	}
	for i := range t.audience {
		t.audience[i].Set = needed
	}
	if !complete {
		t.audience, t.unseen = always, len(t.audience) == 0
	}
	return t
}

// joseTerms reads an Expected. Its audience is called Audience up to v3, and an empty list is not checked.
func joseTerms(c *flow.Call) terms {
	at, expected := c.Site, c.Arg(0)
	for maker := expected.From(); maker != nil; maker = expected.From() {
		if maker.Name != "WithTime" {
			return terms{audience: always, unseen: true}
		}
		at, expected = maker.Site, maker.Receiver()
	}
	return terms{audience: slices.Concat(nonEmpty(at, at.Field(expected, "AnyAudience"), c.Cond), nonEmpty(at, at.Field(expected, "Audience"), c.Cond))}
}

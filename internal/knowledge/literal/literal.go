// Package literal finds the credentials that are written out in code, by what the code does with them.
//
// It reads summaries rather than a run, since a line may be quoted whether or not a run gets to it.
package literal

import (
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

var (
	comparer = regexp.MustCompile(`^(strings|bytes|slices|reflect)\.(Equal|EqualFold|DeepEqual|Compare|Contains|Index|HasPrefix|HasSuffix)$`)
	// secretComparer matches the functions that are only ever given credentials.
	secretComparer = regexp.MustCompile(`(?i)^crypto/(subtle\.ConstantTimeCompare|hmac\.Equal)$|\.CompareHashAndPassword$`)
	basicAuth      = regexp.MustCompile(`\.(Simple)?BasicAuth(ForRealm|ForProxy)?$`)

	// notSecret matches what a credential is compared with to tell its shape.
	notSecret = regexp.MustCompile(`(?i)^\s*(bearer|basic|token|api-?key|digest|dpop|negotiate|true|false|yes|none|null|undefined|off|.{0,2})\s*$|^/|^\w{1,10}[_-]$`)
	route     = regexp.MustCompile(`^([A-Z]+ +)?/`)
)

// Secrets are the credentials in some code.
type Secrets struct {
	secret.Known
	// Places are where they are used. A line may spell one in pieces.
	Places []summary.Position
}

// Of returns those of a model's packages.
func Of(m *model.Program) *Secrets {
	return model.Derive(m, func() *Secrets { return Find(m.Packages) })
}

// Find returns the literals that some packages compare with a credential, and the secret parts of their routes.
func Find(packages []*summary.Package) *Secrets {
	s := &search{index: newIndex(packages)}
	var segments []string
	for _, p := range packages {
		segments = append(segments, namedSegments(p)...)
		for _, fn := range p.Funcs {
			for _, in := range fn.Code {
				s.examine(site{fn, in})
			}
			for _, c := range fn.Consts {
				if strings.Contains(c.Text, "/") && route.MatchString(c.Text) {
					segments = append(segments, secret.Segments(c.Text)...)
				}
			}
		}
	}
	return &Secrets{secret.NewKnown(s.values, slices.Compact(slices.Sorted(slices.Values(segments)))), s.places}
}

// namedSegments returns what would be secret in a path by the name that it is declared under.
func namedSegments(p *summary.Package) []string {
	var segments []string
	for _, declared := range p.KeyLike {
		name, last := strings.ToLower(declared.Name), path.Base(declared.Value)
		isSecret := secret.Named(name) || names.SecretInside.In(declared.Name)
		// A constant such as pathResetPassword only repeats its name.
		repeats := strings.Contains(strings.ReplaceAll(name, "_", ""), strings.NewReplacer("-", "", "_", "").Replace(strings.TrimSuffix(strings.ToLower(last), "s")))
		if isSecret && !repeats && len(last) >= 6 {
			segments = append(segments, last)
		}
	}
	return segments
}

type search struct {
	*index
	values []string
	places []summary.Position
}

func (s *search) examine(at site) {
	switch at.Op {
	case summary.OpBinary:
		if op := token.Token(at.Aux); op == token.EQL || op == token.NEQ {
			s.compare(at)
		}
	case summary.OpLookup:
		if at.arg(1).ref >= 0 && s.trace(at.arg(1), contents, nil).credential {
			s.keep(s.trace(at.arg(0), keys, nil).literals...)
		}
	case summary.OpCall:
		switch callee := at.callee(); {
		case callee == nil || len(at.Args) == 0 || !mayCompare(callee.Name):
		case comparer.MatchString(callee.ID) && len(at.Args) == 2:
			s.compare(at)
		case secretComparer.MatchString(callee.ID):
			s.keep(slices.Concat(s.trace(at.arg(0), contents, nil).literals, s.trace(at.arg(1), contents, nil).literals)...)
		case basicAuth.MatchString(callee.ID):
			// The accounts, or the password, stand beside a realm or a user's name.
			for i := range at.Args {
				if arg := at.arg(i); arg.kind() == summary.Map || i == len(at.Args)-1 && callee.Name == "SimpleBasicAuth" {
					s.keep(s.trace(arg, contents, nil).literals...)
				}
			}
		}
	case summary.OpStore:
		if field := at.fn.FieldSetBy(at.Instr); field != nil && field.Name == "Users" && path.Base(at.fn.Package().Type(field.Owner).Pkg) == "basicauth" {
			s.keep(s.trace(at.arg(1), contents, nil).literals...)
		}
	}
}

// mayCompare spares most calls the patterns.
func mayCompare(name string) bool {
	cues := [...]string{"Equal", "Compare", "Contains", "Index", "Has", "BasicAuth"}
	return slices.ContainsFunc(cues[:], func(cue string) bool { return strings.Contains(name, cue) })
}

// compare keeps the literals on both sides of a comparison, if either side is a credential.
func (s *search) compare(at site) {
	a, b := at.arg(0), at.arg(1)
	if !a.mayBeText() || !b.mayBeText() {
		return
	}
	// A helper that compares two of its parameters is judged for each caller apart.
	calls := []*frame{nil}
	if callers := s.callers[at.fn.ID]; len(callers) > 1 && a.ref >= 0 && b.ref >= 0 {
		calls = nil
		for _, caller := range callers[:min(len(callers), maxCallers)] {
			calls = append(calls, &frame{site: caller})
		}
	}
	for _, call := range calls {
		left, right := s.trace(a, contents, call), s.trace(b, contents, call)
		for _, found := range slices.Concat(left.literals, right.literals) {
			mayBeSent := left.read || right.read || found == a || found == b
			if left.credential || right.credential || mayBeSent && secret.Generated(found.constant().Text) {
				s.keep(found)
			}
		}
	}
}

func (s *search) keep(literals ...value) {
	for _, found := range literals {
		if c := found.constant(); !notSecret.MatchString(c.Text) {
			s.values = append(s.values, strings.TrimSpace(c.Text))
			s.places = append(s.places, found.fn.Package().Position(c.Pos))
		}
	}
}

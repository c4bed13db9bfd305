package guard

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/bdd"
	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// Match tells how a request's path is compared with a text.
type Match string

// The comparisons.
const (
	Exact    Match = "exact"
	Prefix   Match = "prefix"
	Suffix   Match = "suffix"
	Contains Match = "contains"
	Regexp   Match = "regexp"
)

var textTests = map[string]Match{
	"strings.HasPrefix": Prefix, "strings.CutPrefix": Prefix, "strings.HasSuffix": Suffix, "strings.CutSuffix": Suffix,
	"strings.Contains": Contains,
}

// A PublicPath lets a request with no credential past a guard.
type PublicPath struct {
	Text  string // a part that is not known is a [flow.Hole]
	Match Match
	// Narrowed says that further tests of the path have to pass too, as one for a boundary after a prefix.
	Narrowed bool
	Pos      summary.Position // where the text is written
	Test     flow.Site        // where it is compared; zero for an entry of a list that the settings name
}

// String spells the paths that match, with * for any text. A lock or a baseline may store it.
func (p PublicPath) String() string {
	text := Show(p.Text)
	switch p.Match {
	case Prefix:
		if p.Narrowed {
			return text + "[/*]"
		}
		return text + "*"
	case Suffix:
		return "*" + text
	case Contains:
		return "*" + text + "*"
	case Regexp:
		return "~" + text
	}
	return text
}

// Covers reports whether a path matches.
func (p PublicPath) Covers(path string) bool {
	switch p.Match {
	case Prefix:
		return strings.HasPrefix(path, p.Text)
	case Suffix:
		return strings.HasSuffix(path, p.Text)
	case Contains:
		return strings.Contains(path, p.Text)
	case Regexp:
		matched, _ := regexp.MatchString(p.Text, path)
		return matched
	}
	return path == p.Text
}

// tidying lists the functions that leave a path much as it is.
var tidying = []string{"strings.ToLower", "strings.TrimSuffix", "strings.TrimRight", "strings.TrimSpace", "path.Clean", "path/filepath.Clean"}

func isPath(v *flow.Value) bool {
	if v.Kind == flow.Choice {
		return slices.ContainsFunc(v.Leaves(), isPath)
	}
	if call := v.From(); call != nil {
		return slices.Contains(tidying, call.ID) && isPath(call.Arg(0))
	}
	return v.Kind == flow.Field && v.Has(flow.FromRequest) && !v.Has(flow.FromLibrary) &&
		(v.Text == "Path" || v.Text == "RawPath" || v.Text == "RequestURI")
}

// pathLength returns the number that v is, if it is the length of the request's path.
func (l *logic) pathLength(v *flow.Value) *flow.Value {
	if v.Kind == flow.Length && isPath(v.Args[0]) {
		return &flow.Value{Kind: flow.Int, Int: int64(len(l.Paths[0]))}
	}
	return v
}

var plainPattern = regexp.MustCompile(`^(\^?)((?:[\w/-]|\\\W)+)(\(\?:/\.\*\)\?\$|\(/\.\*\)\?\$|\(/\|\$\)|/\?\$|\$|\.\*\$?)?$`)

// simplified returns a regular expression that is little more than a literal as a plain comparison.
func (p PublicPath) simplified() PublicPath {
	parts := plainPattern.FindStringSubmatch(p.Text)
	if p.Match != Regexp || parts == nil {
		return p
	}
	p.Text = strings.ReplaceAll(parts[2], `\`, "")
	switch starts, end := parts[1] != "", parts[3]; {
	case strings.HasPrefix(end, "(") && starts:
		p.Match, p.Narrowed = Prefix, true
	case (end == "$" || end == "/?$") && starts:
		p.Match = Exact
	case end == "$":
		p.Match = Suffix
	case starts:
		p.Match = Prefix
	default:
		p.Match = Contains
	}
	return p
}

// pathTest returns when the request's path matches a text.
func (r *reader) pathTest(match Match, path, text *flow.Value) bdd.Formula {
	texts := Spell(text)
	if len(texts) != 1 || strings.Trim(texts[0], flow.Hole+"/") == "" && strings.Contains(texts[0], flow.Hole) ||
		match == Regexp && strings.Contains(texts[0], flow.Hole) {
		return r.leaf(path, text, string(match))
	}
	test := PublicPath{Text: texts[0], Match: match, Test: r.step.Site()}
	if len(r.Paths) > 0 {
		return bdd.Of(slices.ContainsFunc(r.Paths, test.Covers))
	}
	test.Pos = test.Test.Pos()
	if origin := flow.DefaultTexts(text)[0].Origin(); origin != nil && origin.Pos().IsValid() {
		test.Pos = origin.Pos()
	}
	return r.atom(atomKey{test: test.String() + test.Pos.String()}, func() *atom {
		return &atom{class: ofPath, subject: path, step: r.step, path: test}
	})
}

// PublicPaths returns the tests of the path that let a caller with no credential get where others are refused.
func PublicPaths(q Question) []PublicPath {
	q.Paths = nil
	paths, _ := answer(&q, false, (*logic).publicPaths)
	return paths
}

func (l *logic) publicPaths() []PublicPath {
	anyone := l.forSome(l.member.arrives(), ofCredential)
	admitted := l.forSome(l.nobody.arrives(), ofCredential)
	refused := l.Without(anyone, admitted)
	var paths []PublicPath
	for _, i := range l.dependsOn(admitted, ofPath) {
		if l.opens(i, true, admitted, refused) {
			path := l.atoms[i].path.simplified()
			always := l.Not(l.forSome(l.Not(admitted), ofOddPath))
			path.Narrowed = path.Narrowed || !l.opens(i, true, always, l.forSome(refused, ofOddPath))
			paths = append(paths, path)
		}
	}
	return paths
}

// RequiredPaths returns the paths of which a request must have one, where own code does the routing.
func RequiredPaths(q Question) []string {
	q.Paths = nil
	paths, _ := answer(&q, false, (*logic).requiredPaths)
	return paths
}

func (l *logic) requiredPaths() []string {
	arrives := l.member.arrives()
	none := map[int]bool{}
	for _, i := range l.dependsOn(arrives, ofPath) {
		none[i] = false
	}
	if l.Given(arrives, none) != bdd.False {
		return nil
	}
	var paths []string
	for _, i := range l.dependsOn(arrives, ofPath) {
		if none[i] = true; l.Given(arrives, none) != bdd.False {
			paths = append(paths, l.atoms[i].path.Text)
		}
		none[i] = false
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

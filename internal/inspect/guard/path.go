package guard

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/bdd"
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
	// Listed stands for the paths that a setting holds. The text is its name.
	Listed Match = "listed"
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

	written comparison
}

// A comparison is a test as the code has it, which may be of a part of the path.
type comparison struct {
	text     string
	match    Match
	foldCase bool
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
	return comparison{text: p.Text, match: p.Match}.Covers(path)
}

func (c comparison) Covers(text string) bool {
	switch c.match {
	case Prefix:
		return strings.HasPrefix(text, c.text)
	case Suffix:
		return strings.HasSuffix(text, c.text)
	case Contains:
		return strings.Contains(text, c.text)
	case Regexp:
		matched, _ := regexp.MatchString(c.text, text)
		return matched
	}
	return text == c.text || c.foldCase && strings.EqualFold(text, c.text)
}

// pathLength returns the number that v is, if it is the length of the request's path or of something made from that.
func (l *logic) pathLength(v *flow.Value) *flow.Value {
	if v.Kind == flow.Length && v.Args[0].Has(flow.FromRequest) {
		if n, ok := Target(l.Paths[0]).compute(v).(int64); ok {
			return &flow.Value{Kind: flow.Int, Int: n}
		}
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

// pathTest returns when the request's path, or something made from it, matches a text.
func (r *reader) pathTest(match Match, path, text *flow.Value) bdd.Formula {
	texts := Spell(text)
	if len(texts) != 1 || strings.Trim(texts[0], flow.Hole+"/") == "" && strings.Contains(texts[0], flow.Hole) ||
		match == Regexp && strings.Contains(texts[0], flow.Hole) {
		return r.leaf(path, text, string(match))
	}
	written := comparison{text: texts[0], match: match, foldCase: match == Exact && r.foldsCase()}
	if len(r.Paths) > 0 {
		return r.over(path, func(path *flow.Value) bdd.Formula {
			if actual, ok := Target(r.Paths[0]).Text(path); ok {
				return bdd.Of(written.Covers(actual))
			}
			return r.leaf(path, text, string(match))
		})
	}
	test, ok := PublicPath{Text: texts[0], Match: match, Test: r.step.Site(), written: written}.onWholePath(path)
	if !ok {
		return r.leaf(path, text, string(match))
	}
	if setting := r.settingIn(text); texts[0] == "" && setting != "" {
		test.Text, test.Match = setting, Listed
	}
	test.Pos = test.Test.Pos()
	if origin := flow.DefaultTexts(text)[0].Origin(); origin != nil && origin.Pos().IsValid() {
		test.Pos = origin.Pos()
	}
	return r.atom(atomKey{test: test.String() + test.Pos.String()}, func() *atom {
		return &atom{class: ofPath, subject: path, step: r.step, path: test}
	})
}

// foldsCase reports whether the branch that is being read compares the path without regard to case.
func (r *reader) foldsCase() bool {
	return r.step.Test != nil && r.end.Find(r.step.Test, func(v *flow.Value) bool {
		call := v.From()
		return call != nil && call.ID == "strings.EqualFold" && slices.ContainsFunc(call.Args, isPath)
	}) != nil
}

// settingIn returns the name of the flag or environment variable that v is made from, or "".
func (l *logic) settingIn(v *flow.Value) string {
	if setting := l.end.Find(v, func(v *flow.Value) bool { return v.Kind == flow.Setting }); setting != nil {
		return l.settingName(setting)
	}
	return ""
}

// Exemptions are the tests of the path that let a caller with no credential get where others are refused.
type Exemptions struct {
	Paths []PublicPath
	// Unread are the tests of which it is not known which paths pass.
	Unread []flow.Site
}

// Exempted returns those on the way to what q asks about.
func Exempted(q Question) Exemptions {
	tests := q.branchesOnPath()
	if tests == nil {
		return Exemptions{}
	}
	q.Paths, q.detached = nil, true
	exemptions, ok := answer(&q, false, (*logic).exemptions)
	if !ok {
		tests = slices.DeleteFunc(tests, func(test flow.Site) bool { return !test.Pos().IsValid() })
		return Exemptions{Unread: tests[:min(len(tests), 1)]}
	}
	return exemptions
}

// branchesOnPath returns the branches on the way that depend on the request's path. Most guards have none.
func (q *Question) branchesOnPath() (sites []flow.Site) {
	end, read := q.Arrivals[len(q.Arrivals)-1], map[*flow.Cond]bool{}
	var readWay func(way *flow.Cond)
	readWay = func(way *flow.Cond) {
		for c := way; c.InRequest() && !read[c]; c = c.Parent {
			read[c] = true
			onPath := end.Find(c.Test, func(v *flow.Value) bool {
				for _, alt := range v.Alts {
					readWay(alt.When)
				}
				return partOf(v) != "" || standsForPath(v)
			})
			if onPath != nil {
				sites = append(sites, c.Site())
			}
		}
	}
	for _, arrival := range q.Arrivals {
		readWay(arrival.Cond)
	}
	return sites
}

// newcomers returns when a caller with no credential gets there, and when only that keeps it out.
func (l *logic) newcomers() (admitted, refused bdd.Formula) {
	anyone := l.forSome(l.member.arrives(), ofCredential)
	admitted = l.forSome(l.nobody.arrives(), ofCredential)
	return admitted, l.Without(anyone, admitted)
}

func (l *logic) exemptions() (found Exemptions) {
	admitted, refused := l.newcomers()
	unlisted := map[int]bool{}
	for _, i := range l.dependsOn(admitted, ofPath) {
		if l.opens(i, true, admitted, refused) {
			path := l.atoms[i].path.simplified()
			always := l.Not(l.forSome(l.Not(admitted), ofOddPath))
			path.Narrowed = path.Narrowed || !l.opens(i, true, always, l.forSome(refused, ofOddPath))
			found.Paths, unlisted[i] = append(found.Paths, path), false
		}
	}
	// A test that only narrows one of those paths opens no other.
	admitted, refused = l.Given(admitted, unlisted), l.Given(refused, unlisted)
	for _, test := range l.testsOf(admitted) {
		if !l.isOddPathTest(test) || l.flips(test.atom, admitted, refused) == bdd.False {
			continue
		}
		if setting := l.listIn(test); setting != "" && l.opens(test.atom, test.Other != nil, admitted, refused) {
			found.Paths = append(found.Paths, PublicPath{Text: setting, Match: Listed, Pos: test.Site.Pos(), Test: test.Site})
		} else {
			found.Unread = append(found.Unread, test.Site)
		}
	}
	return found
}

func (l *logic) isOddPathTest(test numberedTest) bool {
	class := l.atoms[test.atom].class
	return class == ofOddPath || (class == ofRequest || class == ofUnknown) && l.end.Find(test.Subject, standsForPath) != nil
}

// listIn returns the name of the setting in which a test looks for the path, or "".
func (l *logic) listIn(test numberedTest) string {
	if call := test.Subject.From(); call != nil && call.ID == "slices.Contains" {
		return l.settingIn(call.Arg(0))
	} else if test.Other != nil {
		return l.settingIn(test.Other)
	}
	return ""
}

// RequiredPaths returns the paths of which a request must have one, where own code does the routing.
func RequiredPaths(q Question) []string {
	if q.branchesOnPath() == nil {
		return nil
	}
	q.Paths, q.detached = nil, true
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

package guard

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/flow"
	"github.com/mcplint/mcplint/internal/summary"
)

// getter matches the methods by which configuration libraries read a key.
var getter = regexp.MustCompile(`^(Get|Must)?(String|Bool|Int|StringSlice|Strings)$|^IsSet$|^Getenv$`)

// settingName returns what users call the setting that v is, or "" if it is none.
func (l *logic) settingName(v *flow.Value) string {
	if v.Has(flow.FromRequest | flow.FromCredential | flow.FromInput) {
		return ""
	}
	switch v.Kind {
	case flow.Setting:
		return map[int64]string{flow.FlagSetting: "-", flow.EnvSetting: "$"}[v.Int] + v.Text
	case flow.Global:
		if hasKind(v, summary.String) {
			return v.Text[strings.LastIndexByte(v.Text, '/')+1:]
		}
	case flow.Result:
		if name, ok := v.Call.Arg(0).Str(); ok && getter.MatchString(v.Call.Name) && v.Int == 0 {
			return name
		}
	case flow.Field:
		// What a request fetches, as from an identity provider, is no setting.
		if call := rootOf(v).From(); call != nil && (call.Pkg == "context" || call.Time > l.StartedAt && call.Pkg != "sync/atomic") {
			return ""
		}
		if outer := v.Args[0]; outer.Kind == flow.Field {
			return outer.Text + "." + v.Text
		}
		return v.Text
	}
	return ""
}

// byDefault tells whether an atom about a setting holds when nothing is set.
// A default that is not in sight is taken to be zero.
func (a *atom) byDefault() bool {
	fallback := flow.Defaults().Constant(a.subject)
	if fallback == nil {
		unknown := slices.ContainsFunc(flow.Defaults().Values(a.subject), (*flow.Value).Symbolic)
		return a.constant == nil && unknown
	}
	if a.constant == nil {
		return fallback.Text == "" && fallback.Int == 0
	}
	return fallback.Text == a.constant.Text && fallback.Int == a.constant.Int
}

// when says in words that an atom about a setting has a value.
func (a *atom) when(holds bool) string {
	switch {
	case a.constant != nil && holds:
		return "is " + a.constant.Describe(0)
	case a.constant != nil:
		return "is not " + a.constant.Describe(0)
	case hasKind(a.subject, summary.Bool):
		return fmt.Sprint("is ", !holds)
	case holds:
		return "is unset"
	}
	return "is set"
}

var (
	aboutAuth = regexp.MustCompile(`(?i)auth|token|jwt|oidc|key|verif|login|secur|credential`)
	turnsOff  = regexp.MustCompile(`(?i)disable|skip|bypass|without|(^|[^a-z])no[-_]?(auth|token|key|verif|login)|[-_]off$|optional`)
	optsOut   = regexp.MustCompile(`(?i)unauth|anonym|insecure|unsafe|danger`)
	negated   = regexp.MustCompile(`No(Auth|Token|Verif)`)
)

// isOptOut reports whether a setting, which opens an endpoint when it is given
// a value other than its default, exists to do that.
func isOptOut(name string, a *atom) bool {
	if optsOut.MatchString(name) || negated.MatchString(name) {
		return true
	}
	// Such as -auth=false, AUTH_MODE=none or SKIP_AUTH=1.
	return aboutAuth.MatchString(name) && (turnsOff.MatchString(name) || a.constant != nil || !a.byDefault()) ||
		a.constant != nil && optsOut.MatchString(a.constant.Text)
}

// Spell returns the strings that v may be when no setting is set. A part that is not known is a [flow.Hole].
func Spell(v *flow.Value) []string { return spell(flow.Defaults(), v, 0) }

func spell(w *flow.World, v *flow.Value, depth int) []string {
	const maxDepth, maxTexts = 12, 16
	var texts []string
	for _, leaf := range w.Values(v.Unbox()) {
		switch leaf = leaf.Unbox(); {
		case leaf.Kind == flow.Int:
			texts = append(texts, strconv.FormatInt(leaf.Int, 10))
		case leaf.Scalar():
			texts = append(texts, leaf.Text)
		case depth > maxDepth:
			texts = append(texts, flow.Hole)
		case leaf.Kind == flow.Concat:
			heads := []string{""}
			for _, part := range leaf.Args {
				var longer []string
				for _, tail := range spell(w, part, depth+1) {
					for _, head := range heads {
						longer = append(longer, head+tail)
					}
				}
				heads = longer[:min(len(longer), maxTexts)]
			}
			texts = append(texts, heads...)
		case leaf.Kind == flow.Result && leaf.Call.Pkg == "strconv" && leaf.Int == 0:
			texts = append(texts, spell(w, leaf.Call.Arg(0), depth+1)...)
		case leaf.Kind == flow.Unknown && leaf.Type == nil && len(leaf.Args) == 0 && len(texts) > 0:
			// The variable may change later, but this is about its default.
		default:
			texts = append(texts, flow.Hole)
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

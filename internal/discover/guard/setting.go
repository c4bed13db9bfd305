package guard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/summary"
)

// settingName returns what users call the setting that v is, or "" if it is none.
func (l *logic) settingName(v *flow.Value) string {
	if v.Has(flow.FromRequest | flow.FromCredential | flow.FromInput) {
		return ""
	}
	switch v.Kind {
	case flow.Setting:
		if len(v.Args) == 2 && v.Args[1].Kind == flow.Field {
			return fieldName(v.Args[1]) // that a decoder may have put over its default
		}
		return map[int64]string{flow.FlagSetting: "-", flow.EnvSetting: "$"}[v.Int] + v.Text
	case flow.Global:
		if hasKind(v, summary.String) {
			return v.Text[strings.LastIndexByte(v.Text, '/')+1:]
		}
	case flow.Result:
		if name, ok := v.Call.Arg(0).Str(); ok && names.ReadsSetting.In(v.Call.Name) && v.Int == 0 {
			return name
		}
	case flow.Field:
		// What a request fetches, as from an identity provider, is no setting.
		// Nor is a field of what the standard library makes, as a parsed URL.
		if root := rootOf(v); root.Kind == flow.Result && root.Call.Pkg != "sync/atomic" &&
			(root.Call.Time > l.StartedAt || root.Int >= 0 && !strings.Contains(root.Call.Pkg, ".")) {
			return ""
		}
		return fieldName(v)
	}
	return ""
}

func fieldName(v *flow.Value) string {
	if outer := firstForm(v.Args[0]); outer.Kind == flow.Field {
		return outer.Text + "." + v.Text
	}
	return v.Text
}

// cause describes that an atom about a setting has a value.
func (l *logic) cause(a *atom, holds bool, site flow.Site) Cause {
	name := l.settingName(a.subject)
	return Cause{
		Site: site, Setting: name, When: a.when(holds),
		inConfig: !strings.HasPrefix(name, "-") && !strings.HasPrefix(name, "$"), unreadTag: l.hasUnreadTag(a.subject),
	}
}

// byDefault tells whether an atom about a setting holds when nothing is set.
// A default that is not in sight is taken to be zero.
func (a *atom) byDefault() bool {
	fallback := flow.Defaults().Constant(a.preset())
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
	case a.constant != nil && !a.byDefault():
		return "is left at its default"
	case a.constant != nil:
		return "is not " + a.constant.Describe(0)
	case hasKind(a.subject, summary.Bool):
		return fmt.Sprint("is ", !holds)
	case holds && a.subject.Required:
		return "is set but empty"
	case holds:
		return "is unset"
	}
	return "is set"
}

// isOptOut reports whether a setting, which opens an endpoint when it is given
// a value other than its default, exists to do that.
func (l *logic) isOptOut(i int) bool {
	a := l.atoms[i]
	name := l.settingName(a.subject)
	if names.OptsOut.In(name) || names.NoAuth.In(name) {
		return true
	}
	aboutAuth, isSetToValue := names.AboutAuth.In(name), a.constant != nil && !a.byDefault()
	if isSetToValue && (aboutAuth && names.OffValue.Is(a.constant.Text) || names.OptsOut.In(a.constant.Text)) {
		return true // AUTH_MODE=none
	}
	// SKIP_AUTH=1, or -auth=false.
	return aboutAuth && (names.TurnsOff.In(name) || a.constant == nil && !a.byDefault())
}

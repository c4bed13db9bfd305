// Package suite lists mcplint's rules.
package suite

import (
	"cmp"
	"slices"

	"github.com/mcplint/mcplint/internal/engine/ignore"
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/passes/approvalgate"
	"github.com/mcplint/mcplint/passes/authchallenge"
	"github.com/mcplint/mcplint/passes/failclosed"
	"github.com/mcplint/mcplint/passes/nohandrolledsurface"
	"github.com/mcplint/mcplint/passes/nomodulefromtool"
	"github.com/mcplint/mcplint/passes/ownerapproval"
	"github.com/mcplint/mcplint/passes/projectcatalog"
	"github.com/mcplint/mcplint/passes/publicpaths"
	"github.com/mcplint/mcplint/passes/readonlymode"
	"github.com/mcplint/mcplint/passes/sharedidentity"
	"github.com/mcplint/mcplint/passes/stdoutwrite"
	"github.com/mcplint/mcplint/passes/tokenaudience"
	"github.com/mcplint/mcplint/passes/tokenpassthrough"
	"github.com/mcplint/mcplint/passes/toolaccess"
	"github.com/mcplint/mcplint/passes/toolargs"
	"github.com/mcplint/mcplint/passes/toolcatalog"
	"github.com/mcplint/mcplint/passes/toolhints"
	"github.com/mcplint/mcplint/passes/toolinjection"
	"github.com/mcplint/mcplint/passes/tooloutput"
	"github.com/mcplint/mcplint/passes/toolschema"
	"github.com/mcplint/mcplint/passes/toolsecrets"
	"github.com/mcplint/mcplint/passes/tooltested"
	"github.com/mcplint/mcplint/passes/unguardedroute"
	"github.com/mcplint/mcplint/passes/unresolved"
	"github.com/mcplint/mcplint/passes/usecaseiscapability"
	"github.com/mcplint/mcplint/passes/viewerflow"
)

//go:generate go test -run TestDocs -update

var passes = rule.Set{
	// One rule to a line, in alphabetical order.
	approvalgate.Rule,
	authchallenge.Rule,
	failclosed.Rule,
	nohandrolledsurface.Rule,
	nomodulefromtool.Rule,
	ownerapproval.Rule,
	publicpaths.Rule,
	projectcatalog.Rule,
	readonlymode.Rule,
	sharedidentity.Rule,
	stdoutwrite.Rule,
	tokenaudience.Rule,
	tokenpassthrough.Rule,
	toolaccess.Rule,
	toolargs.Rule,
	toolcatalog.Rule,
	toolhints.Rule,
	tooloutput.Rule,
	toolinjection.Rule,
	toolsecrets.Rule,
	toolschema.Rule,
	tooltested.Rule,
	unguardedroute.Rule,
	unresolved.Rule,
	usecaseiscapability.Rule,
	viewerflow.Rule,
}

// Rules holds every rule, sorted by name.
var Rules = With(passes...)

// With returns the given rules and the one that checks ignore comments for them, sorted by name.
func With(rules ...*rule.Rule) rule.Set {
	all := slices.Concat(rules, rule.Set{ignore.NewRule(rules)})
	slices.SortFunc(all, func(a, b *rule.Rule) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

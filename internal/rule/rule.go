// Package rule defines how a rule declares itself and reports.
package rule

import (
	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/inspect/exercise"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// A Rule is a question put to the model. Its one declaration feeds the rule
// list, "mcplint explain" and its page in the manual.
type Rule struct {
	Name    string
	Summary string // one line
	// Doc is Markdown without a title: what the rule finds and why, then the
	// sections "## Bad", "## Good" and "## Limits", and "## Fix" if it offers one.
	Doc    string
	Checks []*Check
	// Binding rules cannot be silenced by an ignore comment, the baseline or an exclusion.
	Binding bool
	Run     func(*Pass)
}

// A Check is one kind of finding, which the settings can turn off by itself.
type Check struct {
	Name     string
	Summary  string // one line
	Severity finding.Severity
	House    bool // policy rather than a defect: the audit preset leaves it out
	Scope    surface.Scope
	// Wiring says that a program check also runs on each library, for what holds whatever imports it.
	Wiring bool
	// ReadsTests lets the command read the tests while it builds the models.
	ReadsTests bool
}

// A Pass is one run of a rule on one model.
//
// A driver keeps a finding only if its check is on and the model's scope is at
// least the check's, so a rule need not ask.
type Pass struct {
	Model    *surface.Model
	Settings *config.Settings
	// Lock is nil if the module has none. Requirements are those of its go.mod.
	Lock         *lock.Lock
	Requirements []lock.Requirement
	// Tests are the module's tests. They are nil unless the model is the merged one.
	Tests *exercise.Tests
	// Enabled reports whether a finding of the check would be kept.
	Enabled func(*Check) bool
	// Report fills in the finding's rule, check and severity.
	Report func(*Check, finding.Finding)
}

// Final reports whether a tool is as it will be served. An importer may yet change one that is only built.
func Final(t *surface.Tool) bool {
	return t.Registered() || t.Contract != nil || t.SDK.Name == surface.Adapter || t.Model.Scope != surface.PackageScope
}

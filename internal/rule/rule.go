// Package rule defines how a rule declares itself and reports.
package rule

import (
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/project/mcps"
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
	Scope    model.Scope
	// Wiring says that a program check also runs on each library, for what holds whatever imports it.
	Wiring bool
	// CWE numbers the weakness that a security check finds, or is 0.
	CWE int
	// ReadsTests lets the command read the tests while it builds the models.
	ReadsTests bool
}

// Harm ranks what a finding costs, the worst first.
type Harm uint8

// The ranks.
const (
	Security Harm = iota
	BreaksClients
	Policy
)

// Harm returns the rank of the check's findings.
func (c *Check) Harm() Harm {
	switch {
	case c.CWE != 0 && (!c.House || c.Severity == finding.Error):
		return Security
	case c.House:
		return Policy
	}
	return BreaksClients
}

// A Pass is one run of a rule on one model.
//
// A driver keeps a finding only if its check is on and the model's scope is at
// least the check's, so a rule need not ask.
type Pass struct {
	Model    *model.Program
	Settings *config.Settings
	// Lock is nil if the module has none. Requirements are those of its go.mod.
	Lock         *lock.Lock
	Requirements []lock.Requirement
	// Catalogue is the project's own list of its servers.
	Catalogue []mcps.Entry
	// Tested tells whether a test exercises a tool. It is nil unless the record is a module's.
	Tested func(*model.Tool) model.TestVerdict
	// Enabled reports whether a finding of the check would be kept.
	Enabled func(*Check) bool
	// Report fills in the finding's rule, check and severity.
	Report func(*Check, finding.Finding)
}

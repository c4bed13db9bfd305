package names

import "github.com/mcplint/mcplint/internal/knowledge/words"

// Callers and owners.
var (
	// Viewer is a parameter for the one who asks.
	Viewer = words.SetOf("viewer actor caller principal requester")
	// ViewerType is the whole name of a type for the one who asks.
	ViewerType = words.SetOf("viewer user principal identity actor account caller")
	// Identity ends the name of a type or place that holds anything of who a caller is.
	Identity = words.PatternOf(`(?i)(user|viewer|principal|identity|actor|caller|subject|claims|tenant|account|login|tokeninfo)_?(id|name|info)?$`)
	// ViewerField says who a viewer is, or what they may do.
	ViewerField = words.SetOf("id subject sub email user username role roles admin tenant")
	// Owner is a parameter for someone who has records, and may be another than the Viewer.
	Owner = words.SetOf("owner user uid author creator tenant account")
	// OwnerField leaves out authors and accounts, which shared data has too.
	OwnerField = words.PatternOf(`(?i)^(owner(_?id)?|(user|viewer|actor|tenant)_?id|created_?by)$`)
	Shared     = words.SetOf("public published")
)

// Checks and refusals.
var (
	Authorizes = words.SetOf("authorize authorise check enforce allow allowed can require permit access")
	Role       = words.SetOf("role roles permission permissions access acl privilege privileges scope scopes")
	Privileged = words.SetOf("admin administrator owner superuser staff moderator")
	// Refuses ends the name of a function that refuses.
	Refuses = words.SetOf("forbidden denied deny unauthorized unauthorised")
	// Denial is a text or an error that says that access is refused.
	Denial = Refuses.With("allowed permitted")
	// AboutAccess says so only where a function fails with it.
	AboutAccess = Denial.With("permission access owner yours")
)

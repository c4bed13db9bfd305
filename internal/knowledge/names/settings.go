package names

import "github.com/mcplint/mcplint/internal/knowledge/words"

// Reading settings.
var (
	// ReadsSetting is a method by which a configuration library reads a key.
	ReadsSetting = words.PatternOf(`^(Get|Must)?(String|Bool|Int|StringSlice|Strings)$|^IsSet$|^Getenv$`)
	DefaultTag   = words.PatternOf(`(?i)default(:"|[=:])[^"\s,]`)
	RequiredTag  = words.PatternOf(`\bvalid(ate)?:"(required|nonzero|min=)`)
	// Validator is the ID of a function that may enforce a RequiredTag.
	Validator = words.PatternOf(`(?i)valid`)
)

// Settings that switch authentication.
var (
	AboutAuth = words.PatternOf(`(?i)auth|token|jwt|oidc|key|verif|login|secur|credential`)
	// TurnsOff is an opt-out if the name is AboutAuth too.
	TurnsOff = words.PatternOf(`(?i)disable|skip|bypass|without|(^|[^a-z])no[-_]?(auth|token|key|verif|login)|[-_]off$|optional`)
	// OptsOut is a setting or a value that owns up to the risk.
	OptsOut = words.PatternOf(`(?i)unauth|anonym|insecure|unsafe|danger`)
	// NoAuth is an opt-out in camel case.
	NoAuth   = words.PatternOf(`No(Auth|Token|Verif)`)
	OffValue = words.SetOf("none off no false 0 disable disabled open public")
	// SwitchValue is what a switch is set to, and no secret is.
	SwitchValue = words.SetOf("true false yes no on off 1 0 none skip")
)

package surface

import (
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A Role is what a function of an SDK means to those who read a run.
type Role uint8

// The roles.
const (
	// What a handler does with its request.
	ReadsArgument    Role = iota // it takes the request or the arguments, and then a key
	ReadsRawArgument             // one of those, which returns the value as JSON decodes it
	BindsArguments               // it decodes the arguments into what it is given
	OpensRequest                 // it only returns the arguments, or the part of the request that holds them
	AdaptsHandler                // it returns a handler whose call Apply models in full

	// How it makes its result.
	MakesErrorResult
	FormatsResult // it takes a format and its arguments
	HoldsData     // its first argument is data rather than text
	MarshalsData  // one of those, which fails only if that does not marshal

	// What start-up code does to a server.
	ListsTools
	GetsTool
	RemovesTools
	FiltersTools   // it takes a function that picks the tools for a listing
	AddsForSession // to one session, and not for all
	TakesHook      // a function that the SDK calls on some event
	TakesMessage   // a JSON-RPC message, as a test may send one
	CallsTool      // as a client, by the name that CalledName finds
	ChecksBearer   // it returns HTTP middleware that asks for a token

	ReadsIdentity // it takes from a context what that middleware has put there
)

// rolesOf returns the roles of a function, with a bit for each.
func (c Config) rolesOf(pkg, id string) (roles uint32) {
	for i := range c.SDKs {
		sdk := &c.SDKs[i]
		if !sdk.Owns(pkg) {
			continue
		}
		matches := func(pattern string) bool {
			matched, _ := path.Match(pattern, strings.TrimPrefix(id, sdk.Module)) // a test tries each pattern
			return matched
		}
		for role, patterns := range sdk.Roles {
			if slices.ContainsFunc(patterns, matches) {
				roles |= 1 << role
			}
		}
	}
	return roles
}

// Plays reports whether a function has a role in its SDK.
func Plays(sym *flow.Symbol, r Role) bool { return sym.Tags&(1<<r) != 0 }

// ComesFrom reports whether v is the result of a function that has a role.
func ComesFrom(v *flow.Value, r Role) bool {
	call := v.From()
	return call != nil && Plays(call.Symbol, r)
}

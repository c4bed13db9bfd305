package surface

import (
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
)

// A role is what a function of an SDK means to those who read a run.
type role uint8

const (
	// What a handler does with its request.
	readsArgument    role = iota // it takes the request or the arguments, and then a key
	readsRawArgument             // one of those, which returns the value as JSON decodes it
	bindsArguments               // it decodes the arguments into what it is given
	opensRequest                 // it only returns the arguments, or the part of the request that holds them
	adaptsHandler                // it returns a handler whose call apply models in full

	// How it makes its result.
	makesErrorResult
	formatsResult // it takes a format and its arguments
	holdsData     // its first argument is data rather than text
	marshalsData  // one of those, which fails only if that does not marshal

	// What start-up code does to a server.
	listsTools
	getsTool
	removesTools
	addsForSession // to one session, and not for all
	takesHook      // a function that the SDK calls on some event
	takesMessage   // a JSON-RPC message, as a test may send one
	callsTool      // as a client, by the name that calledName finds
	checksBearer   // it returns HTTP middleware that asks for a token
)

// plays reports whether a function has a role in its SDK.
func plays(sym *flow.Symbol, r role) bool {
	for i := range supported {
		if sdk := &supported[i]; sdk.Owns(sym.Pkg) {
			name := strings.TrimPrefix(sym.ID, sdk.Module)
			return slices.ContainsFunc(sdk.roles[r], func(pattern string) bool {
				matched, _ := path.Match(pattern, name) // a test tries each pattern
				return matched
			})
		}
	}
	return false
}

// comesFrom reports whether v is the result of a function that has a role.
func comesFrom(v *flow.Value, r role) bool {
	call := v.From()
	return call != nil && plays(call.Symbol, r)
}

package surface

import "github.com/mcplint/mcplint/internal/eval/flow"

// A Config is all that a [Builder] knows of libraries.
type Config struct {
	SDKs []SDK // at no particular version
	// RequestTypes are the IDs of the parameters that make a function an HTTP handler.
	RequestTypes []string
	// HTTP returns the side of a new builder that follows requests.
	HTTP func(*Builder) HTTP
}

// HTTP is what a builder calls of the side that follows requests. All parts are required.
type HTTP struct {
	// Describe returns the model of a function of a router or of HTTP, or nil. It is asked before the SDKs are.
	Describe func(*flow.Symbol) flow.Model
	// CallsHandler models a call of a function value that is not known. It returns nil unless that is a library's handler.
	CallsHandler func(*flow.Call) *flow.Value

	// AddLateRoutes is the last step of start-up. Trace then sends the requests, and
	// Judge weighs their guards once the machine is sealed. A package's model is only judged.
	AddLateRoutes, Trace, Judge func()

	// ForgetSince drops the routers that were made after a time, Release what is known of one run, and Reset all of both.
	ForgetSince func(time int64)
	Release     func(*flow.Run)
	Reset       func()
}

// SDKsAt returns the SDKs at the versions that a module requires.
func (c Config) SDKsAt(requires map[string]string) []*SDK {
	var sdks []*SDK
	for _, sdk := range c.SDKs {
		sdk.Version = requires[sdk.Module]
		sdks = append(sdks, &sdk)
	}
	return sdks
}

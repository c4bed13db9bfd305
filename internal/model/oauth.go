package model

// The header of a 401 that tells a client where to sign in, in lower case, and its parameter for that.
const (
	ChallengeHeader   = "www-authenticate"
	MetadataParameter = "resource_metadata"
)

// OAuth is how an endpoint tells a client with no token where to get one.
type OAuth struct {
	// Refusals holds, for each request, the 401s whose challenge falls short.
	Refusals [][]Refusal
	// NeverChallenges says that only its tools refuse a caller with no token, so that no request gets a 401.
	NeverChallenges bool
	// BareGuards are the calls that make an SDK's guard with no metadata URL. URLOption is the option that would give one.
	BareGuards []Guard
	URLOption  string
	Metadata   MetadataState
	// MetadataRoute is the route that serves it, if that is [MetadataGuarded] and not the endpoint itself.
	MetadataRoute *Route
}

// A Refusal is a 401 that does not name the metadata.
type Refusal struct {
	Site
	Guard     string // the middleware that it lies in
	HasHeader bool
}

// MetadataState tells whether a client can get the protected-resource metadata.
type MetadataState uint8

// The states.
const (
	MetadataServed   MetadataState = iota // or it may be
	MetadataGuarded                       // it needs a token
	MetadataUnrouted                      // the SDK's handler has it, but no request for it gets there
	MetadataMissing
)

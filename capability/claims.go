package capability

import (
	"errors"
	"time"
)

// Claims is what a genuine token or session says.
type Claims struct {
	Issuer, Subject  string
	Audience, Scopes []string
	Expiry           time.Time
	Extra            map[string]any
}

// ErrUnavailable says that something which a call depends on cannot answer now. If a verifier's error
// wraps it, the client is told to try again, and not that its token is bad.
var ErrUnavailable = errors.New("unavailable")

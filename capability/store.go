package capability

import (
	"context"
	"time"
)

// An ApprovalStore remembers the questions that calls have ended with, and that
// their clients have not answered yet.
type ApprovalStore interface {
	// Put keeps the question until its expiry.
	Put(context.Context, Question) error
	// Take removes the question and reports whether it was there. Of all calls for
	// one Key, on all replicas, at most one may report true.
	Take(context.Context, Question) (bool, error)
}

// A Question is a request for approval that awaits its answer.
type Question struct {
	Key    string // a digest of the user, the tool, the arguments and a nonce
	User   string // the token's subject, for a limit per user
	Expiry time.Time
}

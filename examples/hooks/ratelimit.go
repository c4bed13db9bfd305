package hooks

import (
	"container/list"
	"context"
	"sync"

	"golang.org/x/time/rate"

	"github.com/mcplint/mcplint/capability"
)

// The code is 429 over REST, and RESOURCE_EXHAUSTED over gRPC.
var errRateLimited = &capability.Error{Code: "rate_limited", Message: "The user has made too many calls. Wait, then try again."}

// RateLimit lets each user make burst calls at once, and perSecond from then on. It remembers
// the maxUsers who called last; one who was forgotten starts with a whole burst again.
func RateLimit(perSecond rate.Limit, burst, maxUsers int) capability.Hook {
	users := &buckets{perSecond: perSecond, burst: burst, most: max(maxUsers, 1), byUser: map[string]*list.Element{}}
	return func(ctx context.Context, call capability.Call) (context.Context, func(capability.Outcome), error) {
		if !users.of(call.User).Allow() {
			return ctx, nil, errRateLimited
		}
		return ctx, nil, nil
	}
}

type buckets struct {
	perSecond   rate.Limit
	burst, most int

	mu     sync.Mutex
	byUser map[string]*list.Element
	recent list.List // of bucket, the latest caller's first
}

type bucket struct {
	user    string
	limiter *rate.Limiter
}

func (b *buckets) of(user string) *rate.Limiter {
	b.mu.Lock()
	defer b.mu.Unlock()
	entry, known := b.byUser[user]
	if !known {
		if len(b.byUser) == b.most {
			delete(b.byUser, b.recent.Remove(b.recent.Back()).(bucket).user)
		}
		entry = b.recent.PushFront(bucket{user, rate.NewLimiter(b.perSecond, b.burst)})
		b.byUser[user] = entry
	}
	b.recent.MoveToFront(entry)
	return entry.Value.(bucket).limiter
}

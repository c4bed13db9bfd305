package mcpadapter

import (
	"context"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// limitSessions ends a user's least recently used session when they open one too many.
// To refuse the new one would lock out the many clients that never close theirs.
func limitSessions(most int) mcp.Middleware {
	open := &openSessions{most: most, byUser: map[string][]*mcp.ServerSession{}}
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			session, _ := req.GetSession().(*mcp.ServerSession)
			if extra := req.GetExtra(); session != nil && session.ID() != "" && extra != nil && extra.TokenInfo != nil {
				open.use(extra.TokenInfo.UserID, session, method == "initialize")
			}
			return next(ctx, method, req)
		}
	}
}

type openSessions struct {
	most   int
	mu     sync.Mutex
	byUser map[string][]*mcp.ServerSession // the least recently used first
}

func (o *openSessions) use(user string, session *mcp.ServerSession, opens bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	wasOpen := o.remove(user, session)
	if !wasOpen && !opens {
		return
	}
	if !wasOpen {
		go o.forgetOnceClosed(user, session)
	}
	if o.byUser[user] = append(o.byUser[user], session); len(o.byUser[user]) > o.most {
		oldest := o.byUser[user][0]
		o.remove(user, oldest)
		go oldest.Close() // it waits for the calls under way, and nobody is there to tell
	}
}

func (o *openSessions) forgetOnceClosed(user string, session *mcp.ServerSession) {
	_ = session.Wait() // however it has ended
	o.mu.Lock()
	defer o.mu.Unlock()
	o.remove(user, session)
}

func (o *openSessions) remove(user string, session *mcp.ServerSession) bool {
	i := slices.Index(o.byUser[user], session)
	if i < 0 {
		return false
	}
	if o.byUser[user] = slices.Delete(o.byUser[user], i, i+1); len(o.byUser[user]) == 0 {
		delete(o.byUser, user)
	}
	return true
}

package mcpadapter

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// sessions hands verified requests to the SDK. It takes two of the SDK's
// handlers: the stateful one refuses 2026-07-28, and the stateless one cannot ask
// older clients for approval.
type sessions struct {
	stateful, stateless http.Handler
}

func newSessions(server *mcp.Server, idle time.Duration, maxBodyBytes int64) *sessions {
	handler := func(opts mcp.StreamableHTTPOptions) http.Handler {
		opts.MaxRequestBodyBytes = maxBodyBytes
		opts.DisableLocalhostProtection = true // the guard checks Host, and knows the canonical one
		sdk := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &opts)
		// This middleware is the only way to tell the SDK whose session a request is.
		return auth.RequireBearerToken(alreadyVerified, nil)(sdk)
	}
	return &sessions{
		stateful:  handler(mcp.StreamableHTTPOptions{SessionTimeout: idle}),
		stateless: handler(mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true}),
	}
}

// A verifiedRequest travels with each message of one HTTP request.
type verifiedRequest struct {
	claims Claims
	values context.Context
}

type tokenInfoKey struct{}

const verifiedRequestKey = "request"

// serve passes a request on without its token or cookies.
//
// The SDK keeps the context of the request that opens a session, and derives the
// context of every later call from it. So that one gets no values and no claims:
// a session knows only the subject that it is bound to.
func (s *sessions) serve(w http.ResponseWriter, r *http.Request, claims Claims) {
	next, opensSession := s.stateful, r.Header.Get("Mcp-Session-Id") == ""
	if r.Header.Get("Mcp-Protocol-Version") >= firstStatelessVersion {
		next, opensSession = s.stateless, false
	}
	ctx, info := r.Context(), &auth.TokenInfo{UserID: claims.Subject, Expiration: claims.Expiry}
	if claims.Expiry.IsZero() {
		info.Expiration = time.Now().Add(time.Hour) // the SDK insists on one
	}
	if opensSession {
		empty, cancel := context.WithCancel(context.Background())
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		ctx = empty
	} else {
		info.Scopes, info.Extra = slices.Clone(claims.Scopes), map[string]any{verifiedRequestKey: &verifiedRequest{claims, ctx}}
	}

	bare := r.WithContext(context.WithValue(ctx, tokenInfoKey{}, info))
	bare.Header = r.Header.Clone()
	bare.Header.Set("Authorization", "Bearer verified")
	bare.Header.Del("Cookie")
	next.ServeHTTP(w, bare)
}

func alreadyVerified(ctx context.Context, _ string, _ *http.Request) (*auth.TokenInfo, error) {
	info, ok := ctx.Value(tokenInfoKey{}).(*auth.TokenInfo)
	if !ok {
		return nil, auth.ErrInvalidToken
	}
	return info, nil
}

// requestOf returns the claims of the HTTP request that carried a call, and a
// context with that request's values that ends when the call does.
func requestOf(call context.Context, extra *mcp.RequestExtra) (context.Context, Claims, error) {
	if extra != nil && extra.TokenInfo != nil {
		if request, ok := extra.TokenInfo.Extra[verifiedRequestKey].(*verifiedRequest); ok {
			return withValues(call, request.values), request.claims, nil
		}
	}
	return nil, Claims{}, errors.New("the call came with no verified token")
}

// withValues returns a context that ends with lifetime and holds what values holds.
func withValues(lifetime, values context.Context) context.Context {
	return valuesContext{lifetime, context.WithoutCancel(values)}
}

type valuesContext struct {
	context.Context
	values context.Context
}

func (c valuesContext) Value(key any) any { return c.values.Value(key) }

// withBoth returns ctx with the values of another context behind its own.
func withBoth(ctx, behind context.Context) context.Context { return layeredContext{ctx, behind} }

type layeredContext struct {
	context.Context
	behind context.Context
}

func (c layeredContext) Value(key any) any {
	if value := c.Context.Value(key); value != nil {
		return value
	}
	return context.WithoutCancel(c.behind).Value(key)
}

package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxBody is the size in bytes of the largest response that is read.
const maxBody = 64 << 20

// An Endpoint is a server's MCP route, or the Resource of its REST or gRPC adapter.
type Endpoint struct {
	url      *url.URL
	protocol Protocol
	token    Token
}

// NewEndpoint checks that a token may be sent to the URL.
func NewEndpoint(rawURL string, protocol Protocol, token Token) (*Endpoint, error) {
	u, err := url.Parse(rawURL)
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https":
		return nil, errors.New(`the server's URL must be like https://example.com/mcp; a command goes after "--"`)
	case u.User != nil:
		return nil, errors.New("the URL holds a user or password; put the token in $" + TokenVariable)
	case token != "" && u.Scheme == "http" && !isLoopback(u):
		return nil, fmt.Errorf("the token would cross the network in the clear; use https://%s", u.Host)
	}
	u.Fragment = ""
	return &Endpoint{u, protocol, token}, nil
}

func isLoopback(u *url.URL) bool {
	address, err := netip.ParseAddr(u.Hostname())
	return strings.EqualFold(u.Hostname(), "localhost") || err == nil && address.IsLoopback()
}

func origin(u *url.URL) string {
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	return u.Scheme + "://" + net.JoinHostPort(strings.ToLower(u.Hostname()), port)
}

// List reads the listing with the token.
func (e *Endpoint) List(ctx context.Context) (*Listing, error) {
	if e.protocol == REST {
		return e.readOpenAPI(ctx)
	}
	listing, refusal, err := e.listAs(ctx, e.token)
	switch {
	case err == nil:
		return listing, nil
	case refusal == nil || refusal.status != http.StatusUnauthorized && refusal.status != http.StatusForbidden:
		return nil, err
	case e.token == "":
		return nil, fmt.Errorf("the server answers %d; put a token in $%s to list its tools", refusal.status, TokenVariable)
	}
	return nil, fmt.Errorf("the server answers %d to the token in $%s", refusal.status, TokenVariable)
}

// listAs also returns the response that best explains a failure, if there was one.
func (e *Endpoint) listAs(ctx context.Context, token Token) (*Listing, *refusal, error) {
	pinned := &pinnedTransport{ctx: ctx, origin: origin(e.url), token: token}
	client := &http.Client{Transport: pinned}
	var listing *Listing
	var err error
	switch e.protocol {
	case MCP:
		listing, err = list(ctx, &mcp.StreamableClientTransport{Endpoint: e.url.String(), HTTPClient: client, MaxRetries: -1, DisableStandaloneSSE: true})
	case SSE:
		listing, err = list(ctx, &mcp.SSEClientTransport{Endpoint: e.url.String(), HTTPClient: client})
	case REST:
		err = e.knock(ctx, client)
	case GRPC:
		pinned.next = onlyHTTP2()
		listing, err = e.reflect(ctx, pinned)
	}
	if err != nil && e.url.RawQuery != "" {
		// Some servers take a key in the query, and net/http's errors quote the URL.
		err = errors.New(strings.ReplaceAll(err.Error(), "?"+e.url.RawQuery, ""))
	}
	pinned.mu.Lock()
	defer pinned.mu.Unlock()
	return listing, pinned.refusal, err
}

// A refusal is a response that is no success.
type refusal struct {
	status     int
	challenges []string
}

// A pinnedTransport talks to one origin only, whatever a redirect or an SSE event names.
type pinnedTransport struct {
	ctx    context.Context // ends every request, also those that the SDK detaches from it
	origin string
	token  Token
	next   http.RoundTripper // or nil, for the default

	mu      sync.Mutex
	refusal *refusal // the last one
}

func (p *pinnedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if to := origin(request.URL); to != p.origin {
		if request.Body != nil {
			request.Body.Close()
		}
		return nil, fmt.Errorf("the server sends its client on to %s, another origin; that is not followed", to)
	}
	ctx, cancel := context.WithCancel(request.Context())
	context.AfterFunc(p.ctx, cancel)
	request = request.Clone(ctx)
	if p.token != "" {
		request.Header.Set("Authorization", "Bearer "+string(p.token))
	}
	response, err := cmp.Or(p.next, http.DefaultTransport).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusBadRequest && request.Method != http.MethodDelete {
		p.refuse(response.StatusCode, response)
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxBody)
	return response, nil
}

func (p *pinnedTransport) refuse(status int, response *http.Response) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.refusal = &refusal{status, response.Header.Values("WWW-Authenticate")}
}

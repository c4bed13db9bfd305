package verify

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// Auth is the kind of credential that an endpoint is meant to ask for.
type Auth string

// The kinds of credential.
const (
	OAuth  Auth = "oauth"
	APIKey Auth = "key"
	NoAuth Auth = "none"
)

// CheckAuth asks for the listing with no token and with a made-up one, and follows
// the refusal as an OAuth client would. The real token plays no part.
func (e *Endpoint) CheckAuth(ctx context.Context, auth Auth) ([]Observation, error) {
	if auth == NoAuth {
		return []Observation{observe(Undecided, "auth was not checked, as asked")}, nil
	}
	var seen []Observation
	var challenges []string
	for _, attempt := range []struct {
		what  string
		token Token
	}{{"without a token", ""}, {"with a made-up token", Token("mcplint-" + rand.Text())}} {
		_, refusal, err := e.listAs(ctx, attempt.token)
		switch {
		case err == nil:
			seen = append(seen, observe(Differs, "a request %s %s, not 401", attempt.what, e.success()))
		case refusal == nil || ctx.Err() != nil:
			return seen, err
		case refusal.status == http.StatusUnauthorized:
			seen = append(seen, observe(Agrees, "a request %s gets 401", attempt.what))
			if attempt.token == "" {
				challenges = append([]string{}, refusal.challenges...)
			}
		default:
			seen = append(seen, observe(Differs, "a request %s gets %d, not 401", attempt.what, refusal.status))
		}
	}
	if auth == OAuth && challenges != nil {
		seen = append(seen, e.checkChallenge(ctx, challenges)...)
	}
	return seen, ctx.Err()
}

func (e *Endpoint) checkChallenge(ctx context.Context, headers []string) []Observation {
	challenges, err := oauthex.ParseWWWAuthenticate(headers)
	bearer := slices.IndexFunc(challenges, func(c oauthex.Challenge) bool { return c.Scheme == "bearer" })
	var header Observation
	switch {
	case err != nil:
		header = observe(Differs, "the 401's WWW-Authenticate header does not parse: %v", err)
	case bearer < 0:
		header = observe(Differs, "the 401 has no WWW-Authenticate header with a Bearer challenge")
	case challenges[bearer].Params["resource_metadata"] == "":
		header = observe(Differs, "the 401's challenge names no resource_metadata")
	default:
		named := e.checkMetadata(ctx, challenges[bearer].Params["resource_metadata"])
		return []Observation{observe(Agrees, "the 401's challenge names resource_metadata"), named}
	}
	// Clients then try the well-known paths.
	wellKnown := e.url.Scheme + "://" + e.url.Host + "/.well-known/oauth-protected-resource"
	metadata := e.checkMetadata(ctx, wellKnown+strings.TrimSuffix(e.url.EscapedPath(), "/"))
	if metadata.Status != Agrees {
		if root := e.checkMetadata(ctx, wellKnown); root.Status == Agrees {
			metadata = root
		}
	}
	return []Observation{header, metadata}
}

// checkMetadata reads the protected-resource metadata, with no token.
func (e *Endpoint) checkMetadata(ctx context.Context, address string) Observation {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Host == "":
		return observe(Differs, "resource_metadata is %q, which is no absolute URL", address)
	case origin(u) != origin(e.url):
		// Following it would let a server aim this machine at any address.
		return observe(Undecided, "the metadata is at %q, another origin, and was not read", address)
	}
	metadata, err := e.fetchMetadata(ctx, address)
	switch {
	case err != nil:
		return observe(Differs, "the metadata at %q cannot be read: %v", address, err)
	case !e.isResource(metadata.Resource):
		return observe(Differs, "the metadata at %q is for resource %q, not for this endpoint", address, metadata.Resource)
	case len(metadata.AuthorizationServers) == 0:
		return observe(Differs, "the metadata at %q names no authorization server", address)
	}
	for _, issuer := range metadata.AuthorizationServers {
		if u, err := url.Parse(issuer); err != nil || u.Host == "" || u.Scheme != "https" && (u.Scheme != "http" || !isLoopback(u)) {
			return observe(Differs, "the metadata at %q names authorization server %q, which is no https URL", address, issuer)
		}
	}
	return observe(Agrees, "the metadata is public, is for this endpoint, and names authorization server %q", metadata.AuthorizationServers[0])
}

// fetchMetadata is not the SDK's function, which takes only one spelling of the resource and no private address.
func (e *Endpoint) fetchMetadata(ctx context.Context, address string) (*oauthex.ProtectedResourceMetadata, error) {
	response, err := get(ctx, &http.Client{Transport: &pinnedTransport{ctx: ctx, origin: origin(e.url)}}, address)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answers %d", response.StatusCode)
	}
	if mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type")); mediaType != "application/json" {
		return nil, fmt.Errorf("its content type is %q, not application/json", mediaType)
	}
	metadata := new(oauthex.ProtectedResourceMetadata)
	return metadata, json.NewDecoder(response.Body).Decode(metadata)
}

// isResource reports whether a resource is the endpoint, or its whole origin.
func (e *Endpoint) isResource(resource string) bool {
	u, err := url.Parse(resource)
	if err != nil || origin(u) != origin(e.url) {
		return false
	}
	path := strings.TrimSuffix(u.Path, "/")
	return path == "" || path == strings.TrimSuffix(e.url.Path, "/")
}

func (e *Endpoint) success() string {
	if e.protocol == REST {
		return "gets past the guard"
	}
	return "gets the tool listing"
}

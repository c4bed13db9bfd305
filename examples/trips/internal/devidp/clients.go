package devidp

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"

	"github.com/go-oauth2/oauth2/v4"
	"github.com/go-oauth2/oauth2/v4/errors"
	"github.com/go-oauth2/oauth2/v4/models"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// ClientID returns the id of a public client. The id holds the registration itself, so a client
// that has saved it still works after a restart. Anyone may register, so it needs no signature.
func ClientID(name string, redirectURIs ...string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(url.Values{"name": {name}, "uri": redirectURIs}.Encode()))
}

type client struct {
	name         string
	redirectURIs []string
}

func parseClientID(id string) (client, bool) {
	text, err := base64.RawURLEncoding.DecodeString(id)
	if err != nil {
		return client{}, false
	}
	fields, err := url.ParseQuery(string(text))
	c := client{name: fields.Get("name"), redirectURIs: fields["uri"]}
	return c, err == nil && len(c.redirectURIs) > 0 && !slices.ContainsFunc(c.redirectURIs, unsafeRedirect)
}

// unsafeRedirect lets through https, http on loopback, and the private schemes of desktop apps.
func unsafeRedirect(uri string) bool {
	u, err := url.Parse(uri)
	if err != nil || u.Fragment != "" || u.Opaque != "" {
		return true
	}
	return slices.Contains([]string{"", "javascript", "data", "file"}, u.Scheme) ||
		u.Scheme == "http" && !isLoopback(u.Hostname())
}

// redirectsTo matches exactly, except that a desktop app may listen on any loopback port (RFC 8252).
func (c client) redirectsTo(uri string) bool {
	return slices.ContainsFunc(c.redirectURIs, func(registered string) bool {
		return withoutLoopbackPort(registered) == withoutLoopbackPort(uri)
	})
}

func withoutLoopbackPort(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || !isLoopback(u.Hostname()) {
		return uri
	}
	u.Host = u.Hostname()
	return u.String()
}

// clients is the OAuth library's client store.
type clients struct{}

func (clients) GetByID(_ context.Context, id string) (oauth2.ClientInfo, error) {
	if _, ok := parseClientID(id); !ok {
		return nil, errors.ErrInvalidClient
	}
	return &models.Client{ID: id, Public: true}, nil
}

// register is dynamic client registration (RFC 7591).
func register(w http.ResponseWriter, r *http.Request) {
	var asked oauthex.ClientRegistrationMetadata
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		writeJSON(w, http.StatusBadRequest, oauthex.ClientRegistrationError{
			ErrorCode: "invalid_client_metadata", ErrorDescription: err.Error(),
		})
		return
	}
	id := ClientID(asked.ClientName, asked.RedirectURIs...)
	if _, ok := parseClientID(id); !ok {
		writeJSON(w, http.StatusBadRequest, oauthex.ClientRegistrationError{
			ErrorCode:        "invalid_redirect_uri",
			ErrorDescription: "give redirect_uris that use https, http on loopback, or an app's own scheme",
		})
		return
	}
	writeJSON(w, http.StatusCreated, &oauthex.ClientRegistrationResponse{
		ClientID: id,
		ClientRegistrationMetadata: oauthex.ClientRegistrationMetadata{
			ClientName:              asked.ClientName,
			RedirectURIs:            asked.RedirectURIs,
			TokenEndpointAuthMethod: "none",
			GrantTypes:              []string{"authorization_code"},
			ResponseTypes:           []string{"code"},
		},
	})
}

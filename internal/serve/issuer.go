package serve

import (
	"context"
	"crypto"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/MicahParks/jwkset"
)

const (
	issuerTimeout    = 10 * time.Second
	maxDocumentBytes = 1 << 20
)

// An issuer is an authorization server, as far as its keys go.
type issuer struct {
	url     string
	keysURL string // empty until its metadata has given it
	client  *http.Client
}

// A key verifies signatures.
type key struct {
	id, algorithm string
	public        crypto.PublicKey
}

// readKeys returns at least one key, and the ids of those that could not be read.
func (i *issuer) readKeys(ctx context.Context) (keys []key, unread []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, issuerTimeout)
	defer cancel()
	if i.keysURL == "" {
		if i.keysURL, err = i.discover(ctx); err != nil {
			return nil, nil, err
		}
	}
	var set struct{ Keys []json.RawMessage }
	if err := i.get(ctx, i.keysURL, &set); err != nil {
		return nil, nil, err
	}
	for _, raw := range set.Keys {
		var published jwkset.JWKMarshal
		malformed := json.Unmarshal(raw, &published)
		if !signs(published) {
			continue
		}
		// Certificates add nothing to a key that the issuer serves itself.
		bare := jwkset.JWKMarshal{KTY: published.KTY, CRV: published.CRV, X: published.X, Y: published.Y, N: published.N, E: published.E}
		if parsed, err := jwkset.NewJWKFromMarshal(bare, jwkset.JWKMarshalOptions{}, jwkset.JWKValidateOptions{SkipAll: true}); err == nil && malformed == nil {
			keys = append(keys, key{published.KID, string(published.ALG), parsed.Key()})
		} else {
			unread = append(unread, published.KID)
		}
	}
	if len(keys) == 0 {
		return nil, nil, fmt.Errorf("%s holds no key for signatures", i.keysURL)
	}
	return keys, unread, nil
}

func signs(k jwkset.JWKMarshal) bool {
	mayVerify := len(k.KEYOPS) == 0 || slices.Contains(k.KEYOPS, jwkset.KeyOpsVerify)
	return k.KTY != jwkset.KtyOct && (k.USE == "" || k.USE == jwkset.UseSig) && mayVerify
}

// discover tries the addresses of RFC 8414 and of OpenID Connect, whatever is wrong with an earlier one.
func (i *issuer) discover(ctx context.Context) (keysURL string, err error) {
	u, err := url.Parse(strings.TrimSuffix(i.url, "/"))
	if err != nil {
		return "", err
	}
	const oauth, openID = "/.well-known/oauth-authorization-server", "/.well-known/openid-configuration"
	faults := []error{errors.New("it publishes no metadata with a jwks_uri; set JWTOptions.JWKSURL")}
	for _, path := range slices.Compact([]string{oauth + u.EscapedPath(), openID + u.EscapedPath(), u.EscapedPath() + openID}) {
		var metadata struct {
			Issuer  string
			KeysURL string `json:"jwks_uri"`
		}
		err := i.get(ctx, u.Scheme+"://"+u.Host+path, &metadata)
		if err == nil && strings.TrimSuffix(metadata.Issuer, "/") != strings.TrimSuffix(i.url, "/") {
			err = fmt.Errorf("%s is about the issuer %q", path, metadata.Issuer)
		} else if err == nil && metadata.KeysURL != "" {
			return metadata.KeysURL, nil
		}
		faults = append(faults, err)
	}
	return "", errors.Join(faults...)
}

func (i *issuer) get(ctx context.Context, address string, into any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	if err := checkProtected(request.URL); err != nil {
		return err
	}
	request.Header.Set("Accept", "application/json")
	response, err := i.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answers %s", address, response.Status)
	}
	if response.Request != nil {
		if err := checkProtected(response.Request.URL); err != nil { // after a redirect
			return err
		}
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxDocumentBytes)).Decode(into); err != nil {
		return fmt.Errorf("%s: %w", address, err)
	}
	return nil
}

func checkProtected(u *url.URL) error {
	if u.Scheme != "https" && !isLoopback(u.Host) {
		return fmt.Errorf("the address %q is neither https nor loopback", u)
	}
	return nil
}

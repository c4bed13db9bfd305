package verify

import (
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
)

type answer struct {
	Active bool
	Aud    string
}

func Active(_ context.Context, token string) error {
	form := url.Values{}
	form.Set("token", token)
	response, err := http.PostForm(issuer+"/introspect", form) // want `missing: MCP endpoint /introspect/none accepts a token by asking its issuer`
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var a answer
	if json.NewDecoder(response.Body).Decode(&a) != nil || !a.Active {
		return errRefused
	}
	return nil
}

type Remote struct{ Audience string }

func (r Remote) Verify(ctx context.Context, token string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, issuer+"/introspect", strings.NewReader(url.Values{"token": {token}}.Encode()))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var a answer
	if json.NewDecoder(response.Body).Decode(&a) != nil || !a.Active || a.Aud != r.Audience {
		return errRefused
	}
	return nil
}

var PublicKey ed25519.PublicKey

func ByHand(_ context.Context, token string) error {
	parts := strings.Split(token, ".")
	if len(parts) != 3 {
		return errRefused
	}
	signature, _ := base64.RawURLEncoding.DecodeString(parts[2])
	if !ed25519.Verify(PublicKey, []byte(parts[0]+"."+parts[1]), signature) {
		return errRefused
	}
	payload, _ := base64.RawURLEncoding.DecodeString(parts[1])
	var claims struct{ Iss string }
	if json.Unmarshal(payload, &claims) != nil || claims.Iss != issuer { // want `missing: MCP endpoint /hand/none`
		return errRefused
	}
	return nil
}

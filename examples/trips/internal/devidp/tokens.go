package devidp

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/MicahParks/jwkset"
	"github.com/go-oauth2/oauth2/v4"
	"github.com/golang-jwt/jwt/v5"
)

var signingMethod = jwt.SigningMethodRS256

// signer is the OAuth library's token generator.
type signer struct {
	issuer, keyID string
	key           *rsa.PrivateKey
	publicKeys    json.RawMessage
}

func newSigner(ctx context.Context, issuer string) (*signer, error) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return nil, err
	}
	s := &signer{issuer: issuer, keyID: rand.Text(), key: key}
	public, err := jwkset.NewJWKFromKey(key.Public(), jwkset.JWKOptions{
		Metadata: jwkset.JWKMetadataOptions{KID: s.keyID, ALG: jwkset.ALG(signingMethod.Alg()), USE: jwkset.UseSig},
	})
	if err != nil {
		return nil, err
	}
	keys := jwkset.NewMemoryStorage()
	if err := keys.KeyWrite(ctx, public); err != nil {
		return nil, err
	}
	s.publicKeys, err = keys.JSONPublic(ctx)
	return s, err
}

// rememberRequest keeps with a new code what the library does not know about. The library calls
// it again for the token request, which cannot add to what the user agreed to.
func rememberRequest(request *oauth2.TokenGenerateRequest, grant oauth2.ExtendableTokenInfo) {
	if request.Code == "" {
		grant.GetExtension().Set("resource", request.Request.FormValue("resource"))
		grant.GetExtension().Set("nonce", request.Request.FormValue("nonce"))
	}
}

// Token makes an access token (RFC 9068), and for the openid scope also an ID token.
func (s *signer) Token(_ context.Context, data *oauth2.GenerateBasic, _ bool) (access, refresh string, err error) {
	scope := data.TokenInfo.GetScope()
	extension := data.TokenInfo.(oauth2.ExtendableTokenInfo).GetExtension()
	if slices.Contains(strings.Fields(scope), "openid") {
		idToken, err := s.sign("JWT", data, jwt.MapClaims{"aud": data.Client.GetID(), "nonce": extension.Get("nonce")})
		if err != nil {
			return "", "", err
		}
		extension.Set("id_token", idToken)
	}
	access, err = s.sign("at+jwt", data, jwt.MapClaims{
		"aud":       cmp.Or(extension.Get("resource"), s.issuer), // with no resource named, it opens none
		"client_id": data.Client.GetID(),
		"scope":     scope,
	})
	return access, "", err
}

func (s *signer) sign(tokenType string, data *oauth2.GenerateBasic, extra jwt.MapClaims) (string, error) {
	claims := jwt.MapClaims{
		"iss": s.issuer,
		"sub": data.UserID,
		"jti": rand.Text(),
		"iat": data.CreateAt.Unix(),
		"exp": data.CreateAt.Add(tokenLifetime).Unix(),
	}
	maps.Copy(claims, extra)
	token := jwt.NewWithClaims(signingMethod, claims)
	token.Header["typ"], token.Header["kid"] = tokenType, s.keyID
	return token.SignedString(s.key)
}

// idTokenField adds the ID token, if one was made, to the token response.
func idTokenField(grant oauth2.TokenInfo) map[string]any {
	if idToken := grant.(oauth2.ExtendableTokenInfo).GetExtension().Get("id_token"); idToken != "" {
		return map[string]any{"id_token": idToken}
	}
	return nil
}

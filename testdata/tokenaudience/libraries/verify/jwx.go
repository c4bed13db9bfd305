package verify

import (
	"context"

	"github.com/lestrrat-go/jwx/v3/jwk"
	"github.com/lestrrat-go/jwx/v3/jwt"
)

var set = jwk.NewSet()

func JWXNone(_ context.Context, raw string) error {
	_, err := jwt.ParseString(raw, jwt.WithKeySet(set), jwt.WithIssuer(issuer)) // want `missing: MCP endpoint /jwx/none`
	return err
}

func JWXUnsigned(_ context.Context, raw string) error {
	_, err := jwt.Parse([]byte(raw), jwt.WithVerify(false), jwt.WithAudience(resource)) // want `unverified: MCP endpoint /jwx/unsigned`
	return err
}

func JWX(_ context.Context, raw string) error {
	_, err := jwt.ParseString(raw, jwt.WithKeySet(set), jwt.WithAudience(resource))
	return err
}

func JWXLater(_ context.Context, raw string) error {
	token, err := jwt.ParseString(raw, jwt.WithKeySet(set), jwt.WithValidate(false))
	if err != nil {
		return err
	}
	return jwt.Validate(token, jwt.WithAudience(resource))
}

package verify

import (
	"context"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

var (
	joseKeys   jose.JSONWebKeySet
	algorithms = []jose.SignatureAlgorithm{jose.RS256}
)

func JoseNone(_ context.Context, raw string) error {
	token, err := jwt.ParseSigned(raw, algorithms)
	if err != nil {
		return err
	}
	var claims jwt.Claims
	if err := token.Claims(joseKeys, &claims); err != nil { // want `missing: MCP endpoint /jose/none`
		return err
	}
	return claims.Validate(jwt.Expected{Issuer: issuer})
}

func JoseUnsigned(_ context.Context, raw string) error {
	token, err := jwt.ParseSigned(raw, algorithms)
	if err != nil {
		return err
	}
	var claims jwt.Claims
	if err := token.UnsafeClaimsWithoutVerification(&claims); err != nil { // want `unverified: MCP endpoint /jose/unsigned`
		return err
	}
	return claims.Validate(jwt.Expected{AnyAudience: jwt.Audience{resource}})
}

type Jose struct{ Audience string }

func (j Jose) Verify(_ context.Context, raw string) error {
	token, err := jwt.ParseSigned(raw, algorithms)
	if err != nil {
		return err
	}
	var claims jwt.Claims
	if err := token.Claims(joseKeys, &claims); err != nil { // want `skipped: MCP endpoint /jose/optional`
		return err
	}
	expected := jwt.Expected{Issuer: issuer}
	if j.Audience != "" {
		expected.AnyAudience = jwt.Audience{j.Audience}
	}
	return claims.Validate(expected.WithTime(time.Now()))
}

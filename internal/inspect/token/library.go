// Package token tells what becomes of a caller's token: which calls read or
// verify it, what they check of its audience, which values still hold it, and
// where it is sent.
package token

import (
	"regexp"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
)

// A step is what one function of a token library does.
type step uint8

const (
	reads     step = iota + 1 // it gives a token's claims, and does not look at the signature
	verifies                  // it proves a token genuine
	validates                 // it checks claims that are already at hand
)

// An entry describes functions of a library.
type entry struct {
	names string // as "Func" or "Type.Method", with spaces between
	does  step
	// terms reads what one call is told to do. With none, it checks no audience.
	terms func(*flow.Call) terms
	// oauth says that only the tokens of an OAuth or OpenID provider get there.
	oauth bool
}

const (
	golangJWT = "github.com/golang-jwt/jwt"
	goOIDC    = "github.com/coreos/go-oidc"
	jwx       = "github.com/lestrrat-go/jwx"
	goJose    = "github.com/go-jose/go-jose"
)

// libraries is keyed by what [packageOf] returns. It was read from golang-jwt
// v4.5.2 to v5.4.0, go-oidc v3.22.0, jwx v2.1.6 and v3.1.1, and go-jose v3.0.5 and v4.1.8.
var libraries = map[string][]entry{
	golangJWT: {
		{names: "Parse ParseWithClaims Parser.Parse Parser.ParseWithClaims", does: verifies, terms: golangJWTTerms},
		{names: "Parser.ParseUnverified", does: reads},
		{names: "Validator.Validate", does: validates, terms: golangJWTTerms},
	},
	golangJWT + "/request": {{names: "ParseFromRequest ParseFromRequestWithClaims", does: verifies, terms: golangJWTTerms}},
	goOIDC: {
		{names: "IDTokenVerifier.Verify", does: verifies, terms: oidcTerms, oauth: true},
		{names: "Provider.UserInfo RemoteKeySet.VerifySignature KeySet.VerifySignature", does: verifies, oauth: true},
		{names: "StaticKeySet.VerifySignature", does: verifies},
	},
	jwx + "/jwt": {
		{names: "Parse ParseString ParseReader ParseRequest ParseHeader ParseForm ParseCookie", does: verifies, terms: jwxTerms},
		{names: "ParseInsecure", does: reads},
		{names: "Validate", does: validates, terms: jwxTerms},
	},
	jwx + "/jws": {{names: "Verify", does: verifies}},
	goJose + "/jwt": {
		{names: "JSONWebToken.Claims", does: verifies},
		{names: "JSONWebToken.UnsafeClaimsWithoutVerification", does: reads},
		{names: "Claims.Validate Claims.ValidateWithLeeway", does: validates, terms: joseTerms},
	},
	goJose: {
		{names: "JSONWebSignature.Verify JSONWebSignature.VerifyMulti", does: verifies},
		{names: "JSONWebSignature.UnsafePayloadWithoutVerification", does: reads},
	},
}

// otherPaths are those under which the same libraries have been published.
var otherPaths = strings.NewReplacer(
	"github.com/dgrijalva/jwt-go", golangJWT, "github.com/form3tech-oss/jwt-go", golangJWT, goOIDC+"/oidc", goOIDC,
	"gopkg.in/square/go-jose", goJose, "gopkg.in/go-jose/go-jose", goJose,
)

var majorVersion = regexp.MustCompile(`[/.]v\d+\b`)

// packageOf returns a call's package under its present name, without the major version.
func packageOf(c *flow.Call) string {
	return otherPaths.Replace(majorVersion.ReplaceAllString(c.Pkg, ""))
}

// entryOf returns what the table says of a call, or nil.
func entryOf(c *flow.Call) *entry {
	if !isLibrary(c) {
		return nil
	}
	name := " " + strings.TrimPrefix(c.Recv+"."+c.Name, ".") + " "
	entries := libraries[packageOf(c)]
	for i := range entries {
		if strings.Contains(" "+entries[i].names+" ", name) {
			return &entries[i]
		}
	}
	return nil
}

// isLibrary reports whether a call is of a library for tokens or their keys, be it in the table or not.
func isLibrary(c *flow.Call) bool { return names.TokenLibrary.In(c.Pkg) }

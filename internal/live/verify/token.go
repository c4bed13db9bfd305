package verify

import (
	"errors"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
)

// TokenVariable names the environment variable that holds the bearer token.
const TokenVariable = "MCPLINT_TOKEN"

// A Token is a bearer token, or none if it is empty.
type Token string

var (
	bearerPrefix = regexp.MustCompile(`(?i)^bearer\s+`)
	// Quoting leaves these characters alone, so Hide finds a token in quoted text too.
	tokenSyntax = regexp.MustCompile(`^[!#-\[\]-~]*$`)
)

// TokenFromEnvironment returns the token as it was pasted, less blanks and a "Bearer" before it.
func TokenFromEnvironment() (Token, error) {
	token := bearerPrefix.ReplaceAllString(strings.TrimSpace(os.Getenv(TokenVariable)), "")
	if !tokenSyntax.MatchString(token) {
		return "", errors.New("$" + TokenVariable + " holds a blank, a quote or another character that no bearer token has")
	}
	return Token(token), nil
}

// Hide returns text without the token or any other credential. A server may echo one anywhere.
func (t Token) Hide(text string) string {
	if t != "" {
		const hidden = "[redacted]"
		text = strings.NewReplacer(string(t), hidden, url.QueryEscape(string(t)), hidden, url.PathEscape(string(t)), hidden).Replace(text)
	}
	return secret.Redact(text)
}

package main

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"flag"
	"log"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const resource = "https://notes.example/mcp"

var (
	errRefused = errors.New("refused")
	anyToken   = flag.Bool("skip-audience", false, "accept tokens for any service")
)

func key(*jwt.Token) (any, error) { return []byte("0123456789abcdef0123456789abcdef"), nil }

func guard(verify func(string) error, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if verify(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")) != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func main() {
	flag.Parse()
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	mux := http.NewServeMux()
	mux.Handle("/none", guard(none, handler))
	mux.Handle("/present", guard(onlyPresent, handler))
	mux.Handle("/logged", guard(onlyLogged, handler))
	mux.Handle("/off", guard(validationOff, handler))
	mux.Handle("/option-if-set", guard(optionIfSet, handler))
	mux.Handle("/hand-if-set", guard(handIfSet, handler))
	mux.Handle("/opt-out", guard(optOut, handler))
	mux.Handle("/unverified", guard(unverified, handler))
	mux.Handle("/alg-none", guard(algNone, handler))
	mux.Handle("/no-key", guard(noKey, handler))
	mux.Handle("/decoded", guard(decoded, handler))

	mux.Handle("/option", guard(option, handler))
	mux.Handle("/empty", guard(emptyRefusesAll, handler))
	mux.Handle("/default", guard(defaulted, handler))
	mux.Handle("/parser", guard(parser, handler))
	mux.Handle("/contains", guard(contains, handler))
	mux.Handle("/loop", guard(loop, handler))
	mux.Handle("/map", guard(madeMap, handler))
	mux.Handle("/allowed", guard(allowed, handler))
	mux.Handle("/method", guard(method, handler))
	mux.Handle("/rule", guard(claimRule, handler))
	mux.Handle("/in-key", guard(inKeyFunc, handler))
	mux.Handle("/peek", guard(peekThenVerify, handler))
	mux.Handle("/web", guard(webLogin, http.NotFoundHandler()))
	log.Fatal(http.ListenAndServe(":8080", mux))
}

func none(raw string) error {
	_, err := jwt.Parse(raw, key, jwt.WithIssuer("https://id.example")) // want `missing: MCP endpoint /none accepts a token by jwt.Parse and never checks its audience`
	return err
}

func onlyPresent(raw string) error {
	var claims jwt.RegisteredClaims
	if _, err := jwt.ParseWithClaims(raw, &claims, key); err != nil || len(claims.Audience) == 0 { // want `missing: MCP endpoint /present`
		return errRefused
	}
	return nil
}

func onlyLogged(raw string) error {
	var claims jwt.RegisteredClaims
	if _, err := jwt.ParseWithClaims(raw, &claims, key); err != nil { // want `missing: MCP endpoint /logged`
		return err
	}
	if !slices.Contains(claims.Audience, resource) {
		log.Print("odd audience")
	}
	return nil
}

func validationOff(raw string) error {
	_, err := jwt.Parse(raw, key, jwt.WithAudience(resource),
		jwt.WithoutClaimsValidation()) // want `switched-off: .* by WithoutClaimsValidation`
	return err
}

func optionIfSet(raw string) error {
	var options []jwt.ParserOption
	if audience := os.Getenv("AUDIENCE"); audience != "" {
		options = append(options, jwt.WithAudience(audience))
	}
	_, err := jwt.Parse(raw, key, options...) // want `skipped: .* when \$AUDIENCE is unset`
	return err
}

func handIfSet(raw string) error {
	token, err := jwt.Parse(raw, key) // want `skipped: .* when \$AUDIENCE is unset`
	if err != nil {
		return err
	}
	audiences, _ := token.Claims.GetAudience()
	want := os.Getenv("AUDIENCE")
	if ok := want == "" || slices.Contains(audiences, want); !ok {
		return errRefused
	}
	return nil
}

func optOut(raw string) error {
	var claims jwt.RegisteredClaims
	if _, err := jwt.ParseWithClaims(raw, &claims, key); err != nil { // want `opt-out: .* when -skip-audience is true`
		return err
	}
	if !*anyToken && !slices.Contains(claims.Audience, resource) {
		return errRefused
	}
	return nil
}

func unverified(raw string) error {
	var claims jwt.RegisteredClaims
	if _, _, err := jwt.NewParser().ParseUnverified(raw, &claims); err != nil || !slices.Contains(claims.Audience, resource) { // want `unverified: MCP endpoint /unverified`
		return errRefused
	}
	return nil
}

func decoded(raw string) error {
	parts := strings.Split(raw, ".")
	if len(parts) != 3 {
		return errRefused
	}
	payload, err := base64.RawURLEncoding.DecodeString(parts[1])
	if err != nil {
		return err
	}
	var claims struct{ Aud string }
	if json.Unmarshal(payload, &claims) != nil || claims.Aud != resource { // want `unverified: MCP endpoint /decoded`
		return errRefused
	}
	return nil
}

func option(raw string) error {
	_, err := jwt.Parse(raw, key, jwt.WithAudience(resource))
	return err
}

func emptyRefusesAll(raw string) error {
	_, err := jwt.Parse(raw, key, jwt.WithAudience(os.Getenv("AUDIENCE")))
	return err
}

func defaulted(raw string) error {
	audience := os.Getenv("AUDIENCE")
	if audience == "" {
		audience = resource
	}
	var options []jwt.ParserOption
	if audience != "" {
		options = append(options, jwt.WithAudience(audience))
	}
	_, err := jwt.Parse(raw, key, options...)
	return err
}

var strict = jwt.NewParser(jwt.WithAudience(resource))

func parser(raw string) error {
	_, err := strict.Parse(raw, key)
	return err
}

func contains(raw string) error {
	claims := &jwt.RegisteredClaims{}
	if _, err := jwt.ParseWithClaims(raw, claims, key); err != nil || !slices.Contains(claims.Audience, resource) {
		return errRefused
	}
	return nil
}

func loop(raw string) error {
	token, err := jwt.Parse(raw, key)
	if err != nil {
		return err
	}
	found := false
	switch aud := token.Claims.(jwt.MapClaims)["aud"].(type) {
	case []any:
		for _, one := range aud {
			if s, ok := one.(string); ok && s == resource {
				found = true
			}
		}
	}
	if !found {
		return errRefused
	}
	return nil
}

func madeMap(raw string) error {
	claims := jwt.MapClaims{}
	if _, err := jwt.ParseWithClaims(raw, claims, key); err != nil || claims["aud"] != resource {
		return errRefused
	}
	return nil
}

var ours = map[string]bool{resource: true, "notes": true}

func allowed(raw string) error {
	var claims struct {
		jwt.RegisteredClaims
		For string `json:"aud"`
	}
	if _, err := jwt.ParseWithClaims(raw, &claims, key); err != nil || !ours[claims.For] {
		return errRefused
	}
	return nil
}

type checkedClaims struct{ jwt.RegisteredClaims }

func (c *checkedClaims) Validate() error {
	if !slices.Contains(c.Audience, resource) {
		return errRefused
	}
	return nil
}

func method(raw string) error {
	_, err := jwt.ParseWithClaims(raw, &checkedClaims{}, key)
	return err
}

func claimRule(raw string) error {
	token, err := jwt.Parse(raw, key)
	if err != nil || token.Claims.(jwt.MapClaims)[os.Getenv("CLAIM")] != os.Getenv("CLAIM_VALUE") {
		return errRefused
	}
	return nil
}

func inKeyFunc(raw string) error {
	_, err := jwt.Parse(raw, func(token *jwt.Token) (any, error) {
		if audiences, _ := token.Claims.GetAudience(); !slices.Contains(audiences, resource) {
			return nil, errRefused
		}
		return key(token)
	})
	return err
}

func algNone(raw string) error {
	unsigned := func(*jwt.Token) (any, error) { return jwt.UnsafeAllowNoneSignatureType, nil }
	_, err := jwt.Parse(raw, unsigned, jwt.WithAudience(resource)) // want `unverified: MCP endpoint /alg-none`
	return err
}

func noKey(raw string) error {
	token, _ := jwt.Parse(raw, nil) // want `unverified: MCP endpoint /no-key`
	if token == nil || token.Claims.(jwt.MapClaims)["aud"] != resource {
		return errRefused
	}
	return nil
}

func peekThenVerify(raw string) error {
	var claims jwt.RegisteredClaims
	if _, _, err := jwt.NewParser().ParseUnverified(raw, &claims); err != nil || claims.Issuer != "https://id.example" {
		return errRefused
	}
	return option(raw)
}

func webLogin(raw string) error {
	_, err := jwt.Parse(raw, key)
	return err
}

// Package devidp is an identity provider for trying the app on one machine. It speaks the real
// protocols (discovery, client registration, authorization code with PKCE, resource indicators,
// OpenID Connect), but lets anyone sign in as any of its users. Production code must not import it.
package devidp

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/go-oauth2/oauth2/v4"
	"github.com/go-oauth2/oauth2/v4/manage"
	"github.com/go-oauth2/oauth2/v4/server"
	"github.com/go-oauth2/oauth2/v4/store"
	"github.com/golang-jwt/jwt/v5"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// There are no refresh tokens, so an access token lasts a working day.
const tokenLifetime = 8 * time.Hour

// Config describes a provider.
type Config struct {
	Issuer    string   // its own URL, which must be on loopback
	Resources []string // those that it issues access tokens for
	Users     []string // the subjects that its sign-in page offers
}

type provider struct {
	Config
	oauth  *server.Server
	signer *signer
}

// New returns the provider's routes. Each provider signs with a new key.
func New(ctx context.Context, cfg Config) (http.Handler, error) {
	issuer, err := url.Parse(cfg.Issuer)
	if err != nil || !isLoopback(issuer.Hostname()) {
		return nil, fmt.Errorf("the development identity provider runs on loopback only, not at %q", cfg.Issuer)
	}
	signer, err := newSigner(ctx, cfg.Issuer)
	if err != nil {
		return nil, err
	}
	grants, err := store.NewMemoryTokenStore()
	if err != nil {
		return nil, err
	}

	manager := manage.NewDefaultManager()
	manager.MapClientStorage(clients{})
	manager.MapTokenStorage(grants)
	manager.MapAccessGenerate(signer)
	manager.SetAuthorizeCodeTokenCfg(&manage.Config{AccessTokenExp: tokenLifetime})
	manager.SetExtractExtensionHandler(rememberRequest)
	// authorize checks the redirect URI against the registration, and the manager ties the code to it.
	manager.SetValidateURIHandler(func(_, _ string) error { return nil })

	p := &provider{Config: cfg, signer: signer, oauth: server.NewServer(&server.Config{
		TokenType:                   "Bearer",
		AllowedResponseTypes:        []oauth2.ResponseType{oauth2.Code},
		AllowedGrantTypes:           []oauth2.GrantType{oauth2.AuthorizationCode},
		AllowedCodeChallengeMethods: []oauth2.CodeChallengeMethod{oauth2.CodeChallengeS256},
		ForcePKCE:                   true,
	}, manager)}
	p.oauth.SetClientInfoHandler(server.ClientFormHandler)
	p.oauth.SetExtensionFieldsHandler(idTokenField)

	api := http.NewServeMux()
	api.HandleFunc("GET /.well-known/oauth-authorization-server", p.metadata)
	api.HandleFunc("GET /.well-known/openid-configuration", p.metadata)
	api.HandleFunc("GET /keys", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, signer.publicKeys) })
	api.HandleFunc("POST /register", register)
	api.HandleFunc("POST /token", p.token)

	mux := http.NewServeMux()
	mux.Handle("/", allowAnyOrigin(api))
	mux.Handle("/authorize", http.NewCrossOriginProtection().Handler(http.HandlerFunc(p.authorize)))
	mux.Handle("POST /dev-token", http.NewCrossOriginProtection().Handler(http.HandlerFunc(p.devToken)))
	return onlyAt(issuer.Host, http.MaxBytesHandler(mux, 64<<10)), nil
}

func (p *provider) metadata(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, struct {
		oauthex.AuthServerMeta
		SubjectTypes      []string `json:"subject_types_supported"`
		IDTokenAlgorithms []string `json:"id_token_signing_alg_values_supported"`
	}{
		AuthServerMeta: oauthex.AuthServerMeta{
			Issuer:                            p.Issuer,
			AuthorizationEndpoint:             p.Issuer + "/authorize",
			TokenEndpoint:                     p.Issuer + "/token",
			RegistrationEndpoint:              p.Issuer + "/register",
			JWKSURI:                           p.Issuer + "/keys",
			ResponseTypesSupported:            []string{"code"},
			GrantTypesSupported:               []string{"authorization_code"},
			TokenEndpointAuthMethodsSupported: []string{"none"},
			CodeChallengeMethodsSupported:     []string{"S256"},
			AuthorizationResponseIssParameterSupported: true,
		},
		SubjectTypes:      []string{"public"},
		IDTokenAlgorithms: []string{signingMethod.Alg()},
	})
}

func (p *provider) token(w http.ResponseWriter, r *http.Request) {
	if !p.serves(r.FormValue("resource")) {
		writeJSON(w, http.StatusBadRequest, map[string]string{"error": "invalid_target"})
		return
	}
	_ = p.oauth.HandleTokenRequest(w, r) // it fails only if the client has gone
}

// devToken gives a token with no sign-in, for curl and grpcurl.
func (p *provider) devToken(w http.ResponseWriter, r *http.Request) {
	user, resource := r.FormValue("user"), r.FormValue("resource")
	if !slices.Contains(p.Users, user) || !slices.Contains(p.Resources, resource) {
		http.Error(w, fmt.Sprintf("Give a user of %v and a resource of %v.", p.Users, p.Resources), http.StatusBadRequest)
		return
	}
	token, err := p.signer.sign("at+jwt", &oauth2.GenerateBasic{UserID: user, CreateAt: time.Now()}, jwt.MapClaims{"aud": resource, "scope": r.FormValue("scope")})
	if err != nil {
		http.Error(w, "The token could not be signed.", http.StatusInternalServerError)
		return
	}
	fmt.Fprint(w, token)
}

// serves reports whether a request's resource indicator is a known one, or absent.
func (p *provider) serves(resource string) bool {
	return resource == "" || slices.Contains(p.Resources, resource)
}

// onlyAt refuses other host names, which a web page could point at this machine.
func onlyAt(host string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Host != host {
			http.Error(w, "This provider answers at "+host+" only.", http.StatusMisdirectedRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// allowAnyOrigin lets clients that run in a browser use the endpoints, none of which reads a cookie.
func allowAnyOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Headers", "*")
		if r.Method == http.MethodOptions {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

func writeJSON[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

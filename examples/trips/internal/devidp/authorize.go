package devidp

import (
	_ "embed"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"github.com/go-oauth2/oauth2/v4/server"
)

//go:embed signin.html
var signInHTML string

var signInPage = template.Must(template.New("signin").Parse(signInHTML))

// authorize shows the sign-in page, and takes the choice that the page posts back to the same URL.
func (p *provider) authorize(w http.ResponseWriter, r *http.Request) {
	// Until the redirect URI is known to be the client's, errors must not be sent to it.
	client, ok := parseClientID(r.FormValue("client_id"))
	if !ok || !client.redirectsTo(r.FormValue("redirect_uri")) {
		http.Error(w, "The client is not registered with that redirect_uri.", http.StatusBadRequest)
		return
	}
	request, err := p.oauth.ValidationAuthorizeRequest(r)
	if err != nil {
		p.refuse(w, r, err)
		return
	}
	request.UserID = r.PostFormValue("user")

	switch {
	case !p.serves(r.FormValue("resource")):
		p.respond(w, r, map[string]any{"error": "invalid_target", "error_description": "the resource must be one of " + strings.Join(p.Resources, ", ")})
	case r.Method == http.MethodGet:
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
		_ = signInPage.Execute(w, struct { // it fails only if the client has gone
			Client, Scope, RedirectURI string
			Users                      []string
		}{client.name, request.Scope, request.RedirectURI, p.Users})
	case !slices.Contains(p.Users, request.UserID):
		p.respond(w, r, map[string]any{"error": "access_denied"})
	default:
		grant, err := p.oauth.GetAuthorizeToken(r.Context(), request)
		if err != nil {
			p.refuse(w, r, err)
			return
		}
		p.respond(w, r, p.oauth.GetAuthorizeData(request.ResponseType, grant))
	}
}

func (p *provider) refuse(w http.ResponseWriter, r *http.Request, err error) {
	fields, _, _ := p.oauth.GetErrorData(r.Context(), err)
	p.respond(w, r, fields)
}

// respond sends the browser back to the client.
func (p *provider) respond(w http.ResponseWriter, r *http.Request, fields map[string]any) {
	fields["iss"] = p.Issuer // RFC 9207
	target, err := p.oauth.GetRedirectURI(&server.AuthorizeRequest{
		ResponseType: "code", RedirectURI: r.FormValue("redirect_uri"), State: r.FormValue("state"),
	}, fields)
	if err != nil {
		http.Error(w, "The redirect_uri is not a URL.", http.StatusBadRequest)
		return
	}
	http.Redirect(w, r, target, http.StatusSeeOther)
}

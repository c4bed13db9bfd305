package web

import (
	"crypto/rand"
	"encoding/gob"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/maplink"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// What a session holds: the user, and the sign-ins under way, of which each tab may have one.
const (
	keyUser     = "user"
	keyAttempts = "attempts"

	maxAttempts = 10
)

// An attempt holds the secrets of one sign-in, and the address to go on to.
type attempt struct{ State, Nonce, Verifier, Next string }

func init() { gob.Register([]attempt{}) }

func (s *Site) attempts(r *http.Request) []attempt {
	attempts, _ := s.sessions.Get(r.Context(), keyAttempts).([]attempt)
	return attempts
}

// Session says whose session a request has. With none, it names nobody.
func (s *Site) Session(r *http.Request) (capability.Claims, error) {
	viewer, _ := s.signedIn(r)
	return capability.Claims{Subject: viewer.ID}, nil
}

func (s *Site) signedIn(r *http.Request) (trips.Viewer, bool) {
	cookie, err := r.Cookie(s.sessions.Cookie.Name)
	if err != nil {
		return trips.Viewer{}, false
	}
	session, err := s.sessions.Load(r.Context(), cookie.Value)
	if err != nil {
		slog.ErrorContext(r.Context(), "cannot load a session", "error", err)
		return trips.Viewer{}, false
	}
	userID := s.sessions.GetString(session, keyUser)
	return trips.Viewer{ID: userID}, userID != ""
}

// askToSignIn answers a request that has no session. A form is handed back, so that it can be sent again.
func (s *Site) askToSignIn(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodPost:
		s.renderLogin(w, r, http.StatusUnauthorized, login{Next: "/", Unsaved: refusalOf(r, "You are signed out, so nothing was saved.")})
	case r.URL.Path == "/":
		http.Redirect(w, r, "/login", http.StatusSeeOther)
	default:
		http.Redirect(w, r, "/login?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
	}
}

// login is what the sign-in page shows.
type login struct {
	Link, Next, Problem string
	Unsaved             *refusal
}

// renderLogin links to the canonical host, since the callback arrives there and needs its cookie.
func (s *Site) renderLogin(w http.ResponseWriter, r *http.Request, status int, page login) {
	if page.Link = s.baseURL + "/login/start"; page.Next != "/" {
		page.Link += "?next=" + url.QueryEscape(page.Next)
	}
	render(w, r, status, "login.html", page, nil)
}

func (s *Site) showLogin(w http.ResponseWriter, r *http.Request) {
	s.renderLogin(w, r, http.StatusOK, login{Next: ownPath(r.FormValue("next"))})
}

var pathOnly = regexp.MustCompile(`^/[\w.~%/?=&+:,@-]*$`)

// ownPath returns an address on this site, or else its front page.
func ownPath(address string) string {
	if len(address) > 2*maplink.MaxLength || !pathOnly.MatchString(address) || strings.HasPrefix(address, "//") {
		return "/"
	}
	return address
}

func (s *Site) startLogin(w http.ResponseWriter, r *http.Request) {
	a, earlier := attempt{rand.Text(), rand.Text(), oauth2.GenerateVerifier(), ownPath(r.FormValue("next"))}, s.attempts(r)
	s.sessions.Put(r.Context(), keyAttempts, append(earlier[max(0, len(earlier)-maxAttempts+1):], a))
	http.Redirect(w, r, s.oauth.AuthCodeURL(a.State, oidc.Nonce(a.Nonce), oauth2.S256ChallengeOption(a.Verifier)), http.StatusSeeOther)
}

// finishLogin keeps an attempt that has failed, since the user may go back and answer otherwise.
func (s *Site) finishLogin(w http.ResponseWriter, r *http.Request) {
	attempts := s.attempts(r)
	i := slices.IndexFunc(attempts, func(a attempt) bool { return a.State == r.FormValue("state") })
	if i < 0 {
		s.renderLogin(w, r, http.StatusUnauthorized, login{Next: "/", Problem: "That sign-in is used up, or was not started in this browser."})
		return
	}
	a := attempts[i]
	userID, err := s.identify(r, a)
	if err != nil {
		slog.WarnContext(r.Context(), "sign-in failed", "error", err)
		s.renderLogin(w, r, http.StatusUnauthorized, login{Next: a.Next, Problem: "The sign-in was refused or has expired."})
		return
	}
	// A new token, so that one planted in the browser before sign-in is worth nothing.
	if err := errors.Join(s.service.NoteSignIn(r.Context(), trips.Viewer{ID: userID}), s.sessions.RenewToken(r.Context())); err != nil {
		renderError(w, r, err)
		return
	}
	s.sessions.Put(r.Context(), keyAttempts, slices.Delete(attempts, i, i+1))
	s.sessions.Put(r.Context(), keyUser, userID)
	http.Redirect(w, r, a.Next, http.StatusSeeOther)
}

// identify trades the provider's answer for the subject of its ID token.
func (s *Site) identify(r *http.Request, a attempt) (string, error) {
	ctx := oidc.ClientContext(r.Context(), s.client)
	if refusal := r.FormValue("error"); refusal != "" {
		return "", errors.New("the provider answered " + refusal)
	}
	tokens, err := s.oauth.Exchange(ctx, r.FormValue("code"), oauth2.VerifierOption(a.Verifier))
	if err != nil {
		return "", err
	}
	rawIDToken, _ := tokens.Extra("id_token").(string) // Verify refuses an empty one
	idToken, err := s.idTokens.Verify(ctx, rawIDToken)
	if err != nil {
		return "", err
	}
	if idToken.Nonce != a.Nonce {
		return "", errors.New("the ID token belongs to another sign-in")
	}
	return idToken.Subject, nil
}

func (s *Site) logout(w http.ResponseWriter, r *http.Request) {
	if err := s.sessions.Destroy(r.Context()); err != nil {
		renderError(w, r, err)
		return
	}
	// Chromium keeps pages for Back in spite of no-store, and does not always notice that the cookie has gone.
	w.Header().Set("Clear-Site-Data", `"cache"`)
	http.Redirect(w, r, "/login", http.StatusSeeOther)
}

package web

import (
	"crypto/rand"
	"errors"
	"log/slog"
	"net/http"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// What a session holds: the user, or until then the secrets of one sign-in.
const (
	keyUser     = "user"
	keyState    = "state"
	keyNonce    = "nonce"
	keyVerifier = "verifier"
)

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

// showLogin links to the canonical host, since the callback arrives there and needs its cookie.
func (s *Site) showLogin(w http.ResponseWriter, r *http.Request) {
	render(w, r, http.StatusOK, "login.html", s.baseURL)
}

func (s *Site) startLogin(w http.ResponseWriter, r *http.Request) {
	state, nonce, verifier := rand.Text(), rand.Text(), oauth2.GenerateVerifier()
	s.sessions.Put(r.Context(), keyState, state)
	s.sessions.Put(r.Context(), keyNonce, nonce)
	s.sessions.Put(r.Context(), keyVerifier, verifier)
	http.Redirect(w, r, s.oauth.AuthCodeURL(state, oidc.Nonce(nonce), oauth2.S256ChallengeOption(verifier)), http.StatusSeeOther)
}

func (s *Site) finishLogin(w http.ResponseWriter, r *http.Request) {
	userID, err := s.identify(r)
	if err != nil {
		slog.WarnContext(r.Context(), "sign-in failed", "error", err)
		renderProblem(w, r, http.StatusUnauthorized, "sign-in was refused or has expired")
		return
	}
	// A new token, so that one planted in the browser before sign-in is worth nothing.
	if err := s.sessions.RenewToken(r.Context()); err != nil {
		renderError(w, r, err)
		return
	}
	s.sessions.Put(r.Context(), keyUser, userID)
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

// identify trades the provider's answer for the subject of its ID token.
func (s *Site) identify(r *http.Request) (string, error) {
	ctx := oidc.ClientContext(r.Context(), s.client)
	state := s.sessions.PopString(ctx, keyState)
	nonce := s.sessions.PopString(ctx, keyNonce)
	verifier := s.sessions.PopString(ctx, keyVerifier)
	if state == "" || r.FormValue("state") != state {
		return "", errors.New("this browser did not start the sign-in")
	}
	if refusal := r.FormValue("error"); refusal != "" {
		return "", errors.New("the provider answered " + refusal)
	}
	tokens, err := s.oauth.Exchange(ctx, r.FormValue("code"), oauth2.VerifierOption(verifier))
	if err != nil {
		return "", err
	}
	rawIDToken, _ := tokens.Extra("id_token").(string) // Verify refuses an empty one
	idToken, err := s.idTokens.Verify(ctx, rawIDToken)
	if err != nil {
		return "", err
	}
	if idToken.Nonce != nonce {
		return "", errors.New("the ID token belongs to another sign-in")
	}
	return idToken.Subject, nil
}

func (s *Site) logout(w http.ResponseWriter, r *http.Request) {
	redirect(w, r, s.sessions.Destroy(r.Context()), "/login")
}

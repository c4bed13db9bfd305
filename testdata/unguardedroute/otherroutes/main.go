package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/golang-jwt/jwt/v5"
	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"

	"example.com/cases/unguardedroute/otherroutes/notes"
)

type input struct{}

var contract = capability.DefineContract[input, string]("read", capability.Spec{Description: "Read.", Permission: notes.Read, ReadOnly: true})

// callerOf gives the permission only to staff.
func callerOf(r *http.Request) (caller capability.Caller[notes.Viewer], err error) {
	var claims jwt.RegisteredClaims
	key := func(*jwt.Token) (any, error) { return []byte(os.Getenv("KEY")), nil }
	if _, err := jwt.ParseWithClaims(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), &claims, key); err != nil {
		return caller, err
	}
	caller.Viewer, caller.Grant = notes.Viewer{ID: claims.Subject}, capability.FromPermissions()
	if len(claims.Audience) > 0 && claims.Audience[0] == "staff" {
		caller.Grant = capability.FromPermissions(notes.Read)
	}
	return caller, nil
}

func routes(s *notes.Service) http.Handler {
	read := capability.Implement(contract, func(_ context.Context, viewer notes.Viewer, _ input) (string, error) { return s.Note(viewer) })
	tools, err := mcpadapter.NewHandler(mcpadapter.Config[notes.Viewer]{}, mcpadapter.ToTool(contract, mcpadapter.Options{}, read.Run))
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/mcp", tools)
	mux.HandleFunc("/guarded", func(w http.ResponseWriter, r *http.Request) {
		caller, err := callerOf(r)
		if err != nil {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		text, _ := read.Run(r.Context(), caller, input{})
		fmt.Fprint(w, text)
	})
	mux.HandleFunc("/other-route", func(w http.ResponseWriter, r *http.Request) { // want `other-route: the route /other-route`
		text, _ := read.Run(r.Context(), capability.Caller[notes.Viewer]{Viewer: notes.Viewer{ID: "alice"}, Grant: capability.FromPermissions(notes.Read)}, input{})
		fmt.Fprint(w, text)
	})
	mux.HandleFunc("/named-viewer", func(w http.ResponseWriter, r *http.Request) { // want `named-viewer: the route /named-viewer`
		if _, err := callerOf(r); err != nil {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		viewer := notes.Viewer{ID: r.URL.Query().Get("user")}
		text, _ := read.Run(r.Context(), capability.Caller[notes.Viewer]{Viewer: viewer, Grant: capability.FromPermissions(notes.Read)}, input{})
		fmt.Fprint(w, text)
	})
	mux.HandleFunc("/skips-capability", func(w http.ResponseWriter, r *http.Request) { // want `skips-capability: the route /skips-capability`
		caller, err := callerOf(r)
		if err != nil {
			http.Error(w, "sign in", http.StatusUnauthorized)
			return
		}
		text, _ := s.Note(caller.Viewer)
		fmt.Fprint(w, text)
	})
	return mux
}

func main() { log.Fatal(http.ListenAndServe(":8080", routes(&notes.Service{Dir: os.Getenv("NOTES")}))) }

// Settings that reach a guard in a roundabout way.
package main

import (
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"

	"github.com/go-playground/validator/v10"
	"github.com/knadh/koanf/providers/structs"
	"github.com/knadh/koanf/v2"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type config struct {
	Security struct {
		Enabled bool `koanf:"enabled"`
	} `koanf:"security"`
	Tailnet struct {
		Enabled bool `koanf:"enabled"`
	} `koanf:"tailnet"`
	Admin *admin `koanf:"admin"`
}

type admin struct {
	Token string `koanf:"token" validate:"required"`
}

var secret = mustGetenv("KEY")

func main() {
	var defaults, c config
	defaults.Security.Enabled = true
	k := koanf.New(".")
	if k.Load(structs.Provider(defaults, "koanf"), nil) != nil || k.Unmarshal("", &c) != nil || validator.New().Struct(&c) != nil {
		return
	}
	if h := handler(); c.Security.Enabled { // want `opt-out: .*/preset .* when the setting Security.Enabled is false`
		http.Handle("/preset", guarded(secret, h))
	} else {
		http.Handle("/preset", h)
	}
	if h := handler(); c.Tailnet.Enabled { // want `unset: .*/off .* when the setting Tailnet.Enabled is false`
		http.Handle("/off", guarded(secret, h))
	} else {
		http.Handle("/off", h)
	}
	// A tag behind a pointer is not read, so this one is unresolved.
	if h := handler(); c.Admin.Token != "" {
		http.Handle("/tagged", guarded(c.Admin.Token, h))
	} else {
		http.Handle("/tagged", h)
	}

	on := true
	if text := os.Getenv("AUTH"); text != "" {
		on, _ = strconv.ParseBool(text)
	}
	if h := handler(); on { // want `opt-out: .*/parsed .* when \$AUTH is "false"`
		http.Handle("/parsed", guarded(secret, h))
	} else {
		http.Handle("/parsed", h)
	}

	keys := map[string]bool{}
	for _, key := range strings.Split(os.Getenv("KEYS"), ",") {
		if key != "" {
			keys[key] = true
		}
	}
	listed := handler()
	http.HandleFunc("/listed", func(w http.ResponseWriter, r *http.Request) {
		if len(keys) > 0 && !keys[r.Header.Get("X-API-Key")] { // want `unset: .*/listed .* when \$KEYS is unset`
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		listed.ServeHTTP(w, r)
	})
	http.ListenAndServe(":8080", nil)
}

func handler() http.Handler {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
}

func guarded(secret string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-API-Key") != secret {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func mustGetenv(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatal(name, " is not set")
	}
	return value
}

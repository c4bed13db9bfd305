// Tags that refuse an empty secret, and tags that only seem to.
package main

import (
	"log"
	"net/http"
	"os"

	"github.com/caarlos0/env/v11"
	"github.com/go-playground/validator/v10"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type config struct {
	Full     string `env:"FULL,notEmpty"`
	Required string `env:"REQUIRED,required"`
	Unread   string `env:"UNREAD" validate:"required"`
	Nested   struct {
		Key string `env:"KEY,required,notEmpty"`
	}
}

type checked struct {
	Token    string `validate:"required,min=16"`
	Optional string `validate:"omitempty,min=16"`
}

func load() (*config, error) {
	var c config
	if err := env.Parse(&c); err != nil {
		return nil, err
	}
	return &c, nil
}

func main() {
	c, err := load()
	if err != nil {
		log.Fatal(err)
	}
	typed := env.Must(env.ParseAs[config]())
	var ignored config
	if err := env.Parse(&ignored); err != nil {
		log.Print(err)
	}
	byValue, byPointer := checked{os.Getenv("A"), os.Getenv("B")}, &checked{Token: os.Getenv("C")}
	if validator.New().Struct(byValue) != nil || validator.New().Struct(byPointer) != nil {
		return
	}

	mux := http.NewServeMux()
	if h := handler(); c.Full != "" {
		mux.Handle("/full", guarded(c.Full, h))
	} else {
		mux.Handle("/full", h)
	}
	if h := handler(); c.Nested.Key != "" {
		mux.Handle("/nested", guarded(c.Nested.Key, h))
	} else {
		mux.Handle("/nested", h)
	}
	if h := handler(); typed.Full != "" {
		mux.Handle("/typed", guarded(typed.Full, h))
	} else {
		mux.Handle("/typed", h)
	}
	if h := handler(); byValue.Token != "" {
		mux.Handle("/value", guarded(byValue.Token, h))
	} else {
		mux.Handle("/value", h)
	}
	if h := handler(); byPointer.Token != "" {
		mux.Handle("/pointer", guarded(byPointer.Token, h))
	} else {
		mux.Handle("/pointer", h)
	}
	if h := handler(); c.Required != "" { // want `unset: .*/required .*is set but empty`
		mux.Handle("/required", guarded(c.Required, h))
	} else {
		mux.Handle("/required", h)
	}
	if h := handler(); c.Unread != "" { // want `unset: .*/unread .*is unset`
		mux.Handle("/unread", guarded(c.Unread, h))
	} else {
		mux.Handle("/unread", h)
	}
	if h := handler(); ignored.Full != "" { // want `unset: .*/ignored .*is unset`
		mux.Handle("/ignored", guarded(ignored.Full, h))
	} else {
		mux.Handle("/ignored", h)
	}
	if h := handler(); byValue.Optional != "" { // want `unset: .*/optional .*is unset`
		mux.Handle("/optional", guarded(byValue.Optional, h))
	} else {
		mux.Handle("/optional", h)
	}
	http.ListenAndServe(":8080", mux)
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

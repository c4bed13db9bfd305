// Package upstream calls another service.
package upstream

import (
	"context"
	"net/http"

	"example.com/cases/tokenpassthrough/context/identity"
)

func Get(ctx context.Context, path string) error {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://api.example"+path, nil)
	if err != nil {
		return err
	}
	r.Header.Add("Authorization", "Bearer "+identity.From(ctx).Token) // want `forwarded: tool "list_notes" \(and 1 more\)`
	_, err = http.DefaultClient.Do(r)
	return err
}

var Client = &http.Client{Transport: asCaller{}}

type asCaller struct{}

func (asCaller) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+identity.From(r.Context()).Token) // want `forwarded: `
	return http.DefaultTransport.RoundTrip(r)
}

// Nothing installs this one.
type unused struct{}

func (unused) RoundTrip(r *http.Request) (*http.Response, error) {
	r.Header.Set("Authorization", "Bearer "+identity.From(r.Context()).Token)
	return http.DefaultTransport.RoundTrip(r)
}

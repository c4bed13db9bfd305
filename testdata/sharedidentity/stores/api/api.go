// Package api calls another service.
package api

import "sync"

type API struct{ Token string }

func New(token string) *API { return &API{Token: token} }

var (
	mu       sync.Mutex
	instance *API
)

func Instance(token string) *API {
	mu.Lock()
	defer mu.Unlock()
	if instance == nil {
		instance = New(token) // want `variable: tool "singleton" keeps the caller's token in the package variable api.instance`
	}
	return instance
}

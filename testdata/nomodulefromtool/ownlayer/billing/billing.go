// Package billing serves a webhook too, so only the settings make it a module.
package billing

import (
	"context"
	"net/http"
	"os"
)

type User struct{ ID string }

func Invoice(_ context.Context, u User, id string) ([]byte, error) { return os.ReadFile(u.ID + id) }

func Webhook(http.ResponseWriter, *http.Request) {}

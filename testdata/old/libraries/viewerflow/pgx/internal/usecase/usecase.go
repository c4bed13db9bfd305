// Package usecase holds the contracts and capabilities of the app.
package usecase

import (
	"example.com/libraries/viewerflow/pgx/internal/fleet"
	"example.com/libraries/viewerflow/pgx/internal/money"
	"example.com/libraries/viewerflow/pgx/internal/workshop"
)

type Services struct {
	Fleet    *fleet.Service
	Workshop *workshop.Service
	Money    *money.Service
}

// Done is the result of a use-case with nothing to return.
type Done struct{}

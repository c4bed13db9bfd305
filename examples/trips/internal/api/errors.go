package api

import (
	"errors"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/maplink"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// MapError says what a client learns of an error. For nil, the adapter logs the error and
// tells the client only that the call failed.
func MapError(err error) *capability.Error {
	if invalid, ok := errors.AsType[*trips.InvalidError](err); ok {
		return &capability.Error{Code: capability.CodeInvalidInput, Message: invalid.Error()}
	}
	for _, known := range knownErrors {
		if errors.Is(err, known.err) {
			return &capability.Error{Code: known.code, Message: known.message}
		}
	}
	return nil
}

var knownErrors = []struct {
	err           error
	code, message string
}{
	{trips.ErrNotFound, "not_found", "The user has no such trip or item. Ids come from list_trips and show_trip."},
	{trips.ErrNotAllowed, "not_allowed", "This trip is shared with the user for reading only. Its owner can change that."},
	{trips.ErrTripFull, "trip_full", "The trip has as many items as it can hold."},
	{maplink.ErrShortLink, "short_link", "A short link does not hold its place. The full address that it leads to does."},
	{maplink.ErrOnlyID, "no_place", maplink.ErrOnlyID.Error()},
	{maplink.ErrNoPlace, "no_place", maplink.ErrNoPlace.Error()},
	{maplink.ErrTooLong, capability.CodeInvalidInput, maplink.ErrTooLong.Error()},
}

package mcptools

import (
	"errors"

	"github.com/mcplint/mcplint/examples/trips/internal/maplink"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/mcpadapter"
)

// mapError says what an agent learns of an error. For nil, the adapter logs the error and
// tells the agent only that the call failed.
func mapError(err error) *mcpadapter.ToolError {
	if invalid, ok := errors.AsType[*trips.InvalidError](err); ok {
		return &mcpadapter.ToolError{Code: mcpadapter.CodeInvalidInput, Message: invalid.Error()}
	}
	for _, known := range knownErrors {
		if errors.Is(err, known.err) {
			return &mcpadapter.ToolError{Code: known.code, Message: known.message}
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
	{maplink.ErrNoPlace, "no_place", maplink.ErrNoPlace.Error()},
	{maplink.ErrTooLong, mcpadapter.CodeInvalidInput, maplink.ErrTooLong.Error()},
}

package serve

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net"
	"net/http"
	"strings"

	"github.com/mcplint/mcplint/capability"
)

// ErrInternal is all that a client learns of an error that is not mapped.
var ErrInternal = &capability.Error{Code: capability.CodeInternal, Message: "The server failed to complete the call. The cause is in its log."}

var errUnavailable = &capability.Error{Code: capability.CodeUnavailable, Message: "The server cannot answer now. Try again shortly."}

// InvalidInput returns the failure of a call whose arguments have a fault.
func InvalidInput(err error) error {
	// The validator quotes the value, whatever its size, between the field and the fault.
	const keep = 250
	reason := err.Error()
	if len(reason) > 2*keep {
		reason = strings.ToValidUTF8(reason[:keep]+" ... "+reason[len(reason)-keep:], "")
	}
	return &capability.Error{Code: capability.CodeInvalidInput, Message: "The arguments do not fit the input schema: " + reason}
}

// Explain is the one place where an error becomes text for a client.
func (s *Service[V]) Explain(ctx context.Context, name string, err error) *capability.Error {
	if shown, ok := errors.AsType[*capability.Error](err); ok && shown != nil {
		return shown
	}
	if why, ok := errors.AsType[RefusalError](err); ok {
		return &capability.Error{Code: capability.CodeApprovalDenied, Message: string(why) + " Nothing was done."}
	}
	switch {
	case errors.Is(err, capability.ErrForbidden):
		return &capability.Error{Code: capability.CodeForbidden, Message: "The user is not allowed to do this. Trying again will not help."}
	case errors.Is(err, capability.ErrApprovalDenied):
		return &capability.Error{Code: capability.CodeApprovalDenied, Message: "The call needs approval and did not get it. Nothing was done."}
	}
	if s.MapError != nil {
		if mapped := s.MapError(err); mapped != nil {
			return mapped
		}
	}
	s.Log.ErrorContext(ctx, s.Package+": call failed", "name", name, "error", err)
	if errors.Is(err, capability.ErrUnavailable) {
		return errUnavailable
	}
	return ErrInternal
}

// IsOutage reports whether a verifier's error says nothing about the token.
func IsOutage(err error) bool {
	_, ofNetwork := errors.AsType[net.Error](err) // as a deadline is too
	return ofNetwork || errors.Is(err, capability.ErrUnavailable) || errors.Is(err, context.Canceled) ||
		errors.Is(err, driver.ErrBadConn) || errors.Is(err, sql.ErrConnDone)
}

var statuses = map[string]int{
	capability.CodeInvalidInput: http.StatusBadRequest, capability.CodeUnauthorized: http.StatusUnauthorized,
	capability.CodeForbidden: http.StatusForbidden, capability.CodeApprovalDenied: http.StatusForbidden, "not_allowed": http.StatusForbidden,
	"not_found": http.StatusNotFound, "method_not_allowed": http.StatusMethodNotAllowed, "conflict": http.StatusConflict, "already_exists": http.StatusConflict,
	CodeTooLarge: http.StatusRequestEntityTooLarge, "rate_limited": http.StatusTooManyRequests,
	capability.CodeInternal: http.StatusInternalServerError, capability.CodeUnavailable: http.StatusServiceUnavailable,
}

// CodeTooLarge is that of a request whose body is over the limit.
const CodeTooLarge = "too_large"

// Status returns the HTTP status for a code, by its ending: "ticket_not_found" is like "not_found".
func Status(code string) int {
	for found := true; found; _, code, found = strings.Cut(code, "_") {
		if status, known := statuses[code]; known {
			return status
		}
	}
	return http.StatusUnprocessableEntity
}

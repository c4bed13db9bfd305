package capability

// The codes that adapters give failures themselves. An app adds its own in the adapter's MapError.
const (
	CodeInvalidInput   = "invalid_input"
	CodeUnauthorized   = "unauthorized" // the token or session is not good
	CodeForbidden      = "forbidden"
	CodeApprovalDenied = "approval_denied"
	CodeUnavailable    = "unavailable"
	CodeInternal       = "internal"
)

// An Error is a failure as a client sees it, on any surface. Message should say what to do next.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

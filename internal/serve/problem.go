package serve

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/mcplint/mcplint/capability"
)

// ProblemMediaType is that of RFC 9457.
const ProblemMediaType = "application/problem+json"

// ApprovalHeader carries the state with which a call is repeated once the user has agreed.
const ApprovalHeader = "Approval-State"

// VersionHeader gives the version of the server that answers.
const VersionHeader = "Api-Version"

// A Problem is a failure over plain HTTP.
type Problem struct {
	Title    string `json:"title"`
	Status   int    `json:"status"`
	Detail   string `json:"detail" jsonschema:"What went wrong, and what to do next."`
	Code     string `json:"code" jsonschema:"The same on every surface of this server."`
	Approval *Asked `json:"approval,omitempty" jsonschema:"Show the user the message. If they agree, repeat the request with the state in the header Approval-State."`
}

// WriteProblem answers with a failure.
func WriteProblem(w http.ResponseWriter, out Outcome) {
	status := Status(out.Failure.Code)
	w.Header().Set("Content-Type", ProblemMediaType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store") // a cache may keep a 404 that says nothing
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(Problem{http.StatusText(status), status, out.Failure.Message, out.Failure.Code, out.Question}) // it fails only if the client has gone
}

// ReadBody returns a request's body, or the failure to answer with.
func ReadBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, &capability.Error{Code: CodeTooLarge, Message: fmt.Sprintf("The request body exceeds %d bytes.", limit)}
	} else if err != nil {
		return nil, &capability.Error{Code: capability.CodeInvalidInput, Message: "The request body could not be read."}
	}
	return body, nil
}

// ReadJSON is like [ReadBody] for a body that is empty, or says that it is JSON.
func ReadJSON(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	body, err := ReadBody(w, r, limit)
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	if len(body) > 0 && !strings.EqualFold(strings.TrimSpace(mediaType), "application/json") {
		return nil, &capability.Error{Code: capability.CodeInvalidInput, Message: "The request body must have the Content-Type application/json."}
	}
	return bytes.TrimPrefix(body, []byte("\ufeff")), err
}

// WriteJSON answers with a view, which is one user's.
func WriteJSON(w http.ResponseWriter, view []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(view) // it fails only if the client has gone
}

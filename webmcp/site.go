package webmcp

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

//go:embed script.js
var script []byte

func serveScript(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "private, max-age=300")
	_, _ = w.Write(script) // it fails only if the browser has gone
}

type site[V any] struct {
	serve.Service[V]
	cfg   Config[V]
	tools []Tool[V]
}

var (
	errCrossSite = &capability.Error{Code: capability.CodeForbidden, Message: "Only the site's own pages may ask this."}
	errSignedOut = &capability.Error{Code: capability.CodeUnauthorized, Message: "The user is not signed in, and has to sign in again."}
	errNoTool    = &capability.Error{Code: "not_found", Message: "The site has no such tool. Reload the page to get those that it has."}

	sameOrigin = http.NewCrossOriginProtection()
)

// ownHeader is one that no form can send, and no other site's script without a leave that is never given.
const ownHeader = "Webmcp-Request"

// signedIn returns the user of a request from one of the site's own pages. It answers any other.
func (s *site[V]) signedIn(w http.ResponseWriter, r *http.Request, name string) (capability.Claims, bool) {
	w.Header().Set(serve.VersionHeader, s.cfg.Version)
	refuse := func(failure *capability.Error, cause error) (capability.Claims, bool) {
		s.Refused(r.Context(), "", name, failure, cause)
		serve.WriteProblem(w, serve.Outcome{Failure: failure})
		return capability.Claims{}, false
	}
	asPost := *r
	asPost.Method = http.MethodPost // the check lets any GET pass, and the listing is the user's too
	if r.Header.Get(ownHeader) == "" || sameOrigin.Check(&asPost) != nil {
		return refuse(errCrossSite, errCrossSite)
	}
	switch claims, err := s.cfg.Session(r); {
	case serve.IsOutage(err):
		return refuse(s.Explain(r.Context(), name, errors.Join(capability.ErrUnavailable, err)), err)
	case err != nil || claims.Subject == "":
		return refuse(errSignedOut, cmp.Or[error](err, errSignedOut))
	default:
		return claims, true
	}
}

func (s *site[V]) call(w http.ResponseWriter, r *http.Request, op *serve.Operation[V]) {
	claims, ok := s.signedIn(w, r, op.Name)
	if !ok {
		return
	}
	var view []byte
	call := serve.Call{Claims: claims, Human: serve.Repeater{}, State: r.Header.Get(serve.ApprovalHeader), Encode: func(result any) (err error) {
		view, err = op.Output.EncodeView(result)
		return err
	}}
	call.Arguments, call.Unreadable = serve.ReadJSON(w, r, cmp.Or(s.cfg.MaxBodyBytes, serve.DefaultMaxBodyBytes))
	if out := s.Run(r.Context(), op, call); out.Failure != nil {
		serve.WriteProblem(w, out)
	} else {
		serve.WriteJSON(w, view)
	}
}

func (s *site[V]) refuseUnknown(w http.ResponseWriter, r *http.Request) {
	if claims, ok := s.signedIn(w, r, ""); ok {
		s.Refused(r.Context(), claims.Subject, "", errNoTool, errNoTool)
		serve.WriteProblem(w, serve.Outcome{Failure: errNoTool})
	}
}

// A definition is a tool as registerTool takes it, less its function.
type definition struct {
	Name        string             `json:"name"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description"`
	Input       *jsonschema.Schema `json:"inputSchema"`
	Output      *jsonschema.Schema `json:"outputSchema"`
	Annotations annotations        `json:"annotations"`
}

type annotations struct {
	ReadOnly      bool `json:"readOnlyHint"`
	Untrusted     bool `json:"untrustedContentHint"`
	Consequential bool `json:"consequentialHint"`
}

func (s *site[V]) list(w http.ResponseWriter, r *http.Request) {
	claims, ok := s.signedIn(w, r, "")
	if !ok {
		return
	}
	listing, err := s.listing(r.Context(), claims)
	if err != nil {
		serve.WriteProblem(w, serve.Outcome{Failure: s.Explain(r.Context(), "the listing", err)})
		return
	}
	serve.WriteJSON(w, listing)
}

func (s *site[V]) listing(ctx context.Context, claims capability.Claims) ([]byte, error) {
	holds, err := s.Listing(ctx, claims)
	if err != nil {
		return nil, err
	}
	tools := []definition{}
	for _, t := range s.tools {
		spec := t.op.Spec
		if held, err := holds(spec.Permission); err != nil {
			return nil, err
		} else if held {
			hints := annotations{spec.ReadOnly, !t.options.Trusted, spec.Destructive || spec.NeedsApproval}
			tools = append(tools, definition{t.op.Name, t.options.Title, spec.Description, t.op.Input.Schema(), t.op.Output.Schema(), hints})
		}
	}
	return json.Marshal(struct {
		Name    string       `json:"name"`
		Version string       `json:"version"`
		Tools   []definition `json:"tools"`
	}{s.cfg.Name, s.cfg.Version, tools})
}

// Package restadapter serves capabilities as a JSON API that describes itself in OpenAPI 3.1.
//
// [ToRoute] gives a contract a method and a path, and [NewHandler] serves the routes as an OAuth resource
// server. The schemas, the gates and the error codes are those of mcpadapter. A failure is an RFC 9457 problem.
package restadapter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// OpenAPIPath is where the API describes itself, to anyone. It is also served below the API's own path.
const OpenAPIPath = "/openapi.json"

// PublicPaths returns the patterns to mount the handler on, outside the app's session check:
// all below the API's path, its metadata, and [OpenAPIPath].
func PublicPaths(apiPath string) []string {
	return []string{strings.TrimSuffix(apiPath, "/") + "/", serve.MetadataPathFor(apiPath), OpenAPIPath}
}

// NewHandler returns a handler for the routes, their OpenAPI document and their metadata; see [PublicPaths].
//
// A faulty route, two that collide, or a version that is not semantic is an error. Unset
// auth is not: the handler then refuses every request, and logs what is missing.
func NewHandler[V any](cfg Config[V], routes ...Route[V]) (_ http.Handler, err error) {
	defer func() { err = serve.Prefixed(packageName, err) }()
	routes = slices.Clone(routes)
	ops := make([]*serve.Operation[V], len(routes))
	for i := range routes {
		ops[i] = &routes[i].op
	}
	if err := serve.CheckAll(cfg.Name, cfg.Version, ops); err != nil {
		return nil, err
	}
	guard, err := serve.NewGuard(cfg.shared(), ops)
	if err != nil {
		return nil, err
	}
	a := &api[V]{Guard: guard, version: cfg.Version, mux: http.NewServeMux()}
	for i := range routes {
		err = errors.Join(err, cmp.Or(routes[i].checkPath(routes[:i]), a.add(&routes[i])))
	}
	if err != nil {
		return nil, err
	} else if guard.Unset != nil {
		return guard.Unset, nil
	}
	document, err := json.MarshalIndent(describe(&cfg, guard, routes), "", "  ")
	if err != nil {
		return nil, err
	}
	a.mux.HandleFunc("/", a.refuseUnknown)
	guarded := guard.Around(a.mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == OpenAPIPath || r.URL.Path == guard.Path+OpenAPIPath {
			serve.ServePublic(w, r, document)
		} else {
			guarded.ServeHTTP(w, r)
		}
	}), nil
}

type api[V any] struct {
	*serve.Guard[V]
	version string
	mux     *http.ServeMux
}

func (a *api[V]) add(route *Route[V]) (err error) {
	defer func() {
		if recover() != nil { // ServeMux has no other way to refuse a pattern
			err = fmt.Errorf("%q has the path %q, which is malformed or collides with another", route.op.Name, route.Path)
		}
	}()
	a.mux.HandleFunc(route.pattern(a.Path), func(w http.ResponseWriter, r *http.Request) { a.serve(w, r, route) })
	return nil
}

func (a *api[V]) serve(w http.ResponseWriter, r *http.Request, route *Route[V]) {
	w.Header().Set(serve.VersionHeader, a.version)
	claims, failure := a.Admit(w, r, &route.op)
	if failure != nil {
		serve.WriteProblem(w, serve.Outcome{Failure: failure})
		return
	}
	var view []byte
	var file capability.File
	call := serve.Call{Claims: claims, Human: serve.Repeater{}, State: r.Header.Get(serve.ApprovalHeader), Encode: func(result any) (err error) {
		if serve.IsFile(route.op.View) {
			file, err = serve.FileIn(result)
		} else {
			view, err = route.op.Output.EncodeView(result)
		}
		return err
	}}
	call.SetObject(route.arguments(w, r, a.MaxBodyBytes))
	switch out := a.Run(r.Context(), &route.op, call); {
	case out.Failure != nil:
		serve.WriteProblem(w, out)
	case view != nil:
		serve.WriteJSON(w, view)
	default:
		writeFile(w, file)
	}
}

// writeFile keeps a browser from running what a user has stored as a page of this origin.
func writeFile(w http.ResponseWriter, file capability.File) {
	disposition := "attachment"
	if file.Name != "" {
		disposition = mime.FormatMediaType(disposition, map[string]string{"filename": file.Name})
	}
	header := w.Header()
	header.Set("Content-Type", serve.MediaTypeOf(file))
	header.Set("Content-Length", strconv.Itoa(len(file.Data)))
	header.Set("Content-Disposition", disposition)
	header.Set("Content-Security-Policy", "sandbox")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	_, _ = w.Write(file.Data) // it fails only if the client has gone
}

func (a *api[V]) refuseUnknown(w http.ResponseWriter, r *http.Request) {
	w.Header().Set(serve.VersionHeader, a.version)
	claims, failure := a.Admit(w, r, new(serve.Operation[V]))
	if failure != nil {
		serve.WriteProblem(w, serve.Outcome{Failure: failure})
		return
	}
	failure = &capability.Error{Code: "not_found", Message: "The API has no such path. " + OpenAPIPath + " lists those that it has."}
	for _, method := range methods {
		other := *r
		other.Method = method
		if _, pattern := a.mux.Handler(&other); pattern != "/" {
			w.Header().Add("Allow", method)
			failure = &capability.Error{Code: "method_not_allowed", Message: "This path takes another method."}
		}
	}
	a.Refused(r.Context(), claims.Subject, "", failure, failure)
	serve.WriteProblem(w, serve.Outcome{Failure: failure})
}

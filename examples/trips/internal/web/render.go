package web

import (
	"bytes"
	"embed"
	"errors"
	"html/template"
	"log/slog"
	"net/http"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/maplink"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

//go:embed templates
var files embed.FS

var templates = template.Must(template.New("").
	Funcs(template.FuncMap{"kinds": func() []string { return trips.Kinds }}).
	ParseFS(files, "templates/*.html"))

func serveStyle(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, files, "templates/style.css")
}

func render[T any](w http.ResponseWriter, r *http.Request, status int, name string, data T) {
	var page bytes.Buffer
	err := templates.ExecuteTemplate(&page, name, struct {
		User string
		Data T
	}{callerOf(r).Viewer.ID, data})
	if err != nil {
		slog.ErrorContext(r.Context(), "cannot render a page", "error", err)
		http.Error(w, "The page could not be shown.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // it fails only if the browser has gone
}

// redirect ends a form post: it shows the error, or else sends the browser to path.
func redirect(w http.ResponseWriter, r *http.Request, err error, path string) {
	if err != nil {
		renderError(w, r, err)
		return
	}
	http.Redirect(w, r, path, http.StatusSeeOther)
}

var statuses = map[error]int{
	trips.ErrNotFound:       http.StatusNotFound,
	trips.ErrNotAllowed:     http.StatusForbidden,
	trips.ErrTripFull:       http.StatusConflict,
	capability.ErrForbidden: http.StatusForbidden,
	maplink.ErrShortLink:    http.StatusBadRequest,
	maplink.ErrNoPlace:      http.StatusBadRequest,
	maplink.ErrTooLong:      http.StatusBadRequest,
}

// renderError shows the text of known errors only. Any other is logged.
func renderError(w http.ResponseWriter, r *http.Request, err error) {
	if invalid, ok := errors.AsType[*trips.InvalidError](err); ok {
		renderProblem(w, r, http.StatusBadRequest, invalid.Error())
		return
	}
	for known, status := range statuses {
		if errors.Is(err, known) {
			renderProblem(w, r, status, known.Error())
			return
		}
	}
	slog.ErrorContext(r.Context(), "a page failed", "route", r.Pattern, "error", err)
	renderProblem(w, r, http.StatusInternalServerError, "something went wrong on the server")
}

func renderProblem(w http.ResponseWriter, r *http.Request, status int, message string) {
	render(w, r, status, "problem.html", message)
}

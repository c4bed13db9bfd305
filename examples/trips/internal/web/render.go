package web

import (
	"bytes"
	"embed"
	"errors"
	"html/template"
	"log/slog"
	"net/http"
	"strings"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/examples/trips/internal/maplink"
	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

//go:embed templates
var files embed.FS

var templates = template.Must(template.New("").
	Funcs(template.FuncMap{
		"kinds": func() []string { return trips.Kinds }, "tripValues": tripValues, "itemValues": itemValues,
	}).
	ParseFS(files, "templates/*.html"))

func serveStyle(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, files, "templates/style.css")
}

// A page is what every template is given beside its own data.
type page struct {
	User    string
	Refusal *refusal // or nil
}

func render[T any](w http.ResponseWriter, r *http.Request, status int, name string, data T, refused *refusal) {
	var text bytes.Buffer
	err := templates.ExecuteTemplate(&text, name, struct {
		page
		Data T
	}{page{callerOf(r).Viewer.ID, refused}, data})
	if err != nil {
		slog.ErrorContext(r.Context(), "cannot render a page", "error", err)
		http.Error(w, "The page could not be shown.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = text.WriteTo(w) // it fails only if the browser has gone
}

var statuses = map[error]int{
	trips.ErrNotFound:       http.StatusNotFound,
	trips.ErrNotAllowed:     http.StatusForbidden,
	trips.ErrTripFull:       http.StatusConflict,
	capability.ErrForbidden: http.StatusForbidden,
	maplink.ErrShortLink:    http.StatusBadRequest,
	maplink.ErrOnlyID:       http.StatusBadRequest,
	maplink.ErrNoPlace:      http.StatusBadRequest,
	maplink.ErrTooLong:      http.StatusBadRequest,
}

// explain gives the text of known errors only. Any other is logged.
func explain(r *http.Request, err error) (status int, refused *refusal) {
	if invalid, ok := errors.AsType[*trips.InvalidError](err); ok && labels[invalid.Field] != "" {
		refused = refusalOf(r, inOwnWords(invalid))
		refused.Field = invalid.Field
		return http.StatusBadRequest, refused
	} else if ok {
		return http.StatusBadRequest, refusalOf(r, sentence(invalid))
	}
	for known, status := range statuses {
		if errors.Is(err, known) {
			return status, refusalOf(r, sentence(known))
		}
	}
	slog.ErrorContext(r.Context(), "a page failed", "route", r.Pattern, "error", err)
	return http.StatusInternalServerError, refusalOf(r, "Something went wrong on the server.")
}

func sentence(err error) string { return strings.ToUpper(err.Error()[:1]) + err.Error()[1:] + "." }

func renderError(w http.ResponseWriter, r *http.Request, err error) {
	status, refused := explain(r, err)
	render(w, r, status, "problem.html", "", refused)
}

func renderProblem(w http.ResponseWriter, r *http.Request, status int, message string) {
	render(w, r, status, "problem.html", "", &refusal{Message: message})
}

func notFound(w http.ResponseWriter, r *http.Request) {
	renderProblem(w, r, http.StatusNotFound, "There is no page at this address.")
}

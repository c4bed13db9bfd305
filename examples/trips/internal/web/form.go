package web

import (
	"crypto/rand"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
)

// The fields of a form that the user does not see.
const (
	fieldOnce   = "once" // a nonce
	fieldUser   = "user"
	shownPrefix = "shown_" // before the name of each field, for what it held at first
)

// labels holds what the pages call the module's fields.
var labels = map[string]string{
	"title": "Title", "start_date": "First day", "end_date": "Last day", "notes": "Notes", "kind": "Kind", "date": "Day",
	"cost": "Cost", "currency": "Currency", "place": "Place", "user_id": "User id", "role": "Role", "link": "Link",
}

// A refusal is a form that was sent and not saved.
type refusal struct {
	Action  string
	Values  url.Values
	Message string
	Field   string // that is at fault, or empty
	IsShown bool   // the page has had a place for it
}

func refusalOf(r *http.Request, message string) *refusal {
	return &refusal{Action: r.URL.Path, Values: r.Form, Message: message}
}

// inOwnWords says what is wrong as the page would.
func inOwnWords(invalid *trips.InvalidError) string {
	return labels[invalid.Field] + " " + strings.NewReplacer("start_date", "the first day").Replace(invalid.Problem) + "."
}

// Typed returns what the user has filled in, by label.
func (r *refusal) Typed() map[string]string {
	typed := map[string]string{}
	for name, label := range labels {
		if value := r.Values.Get(name); value != "" {
			typed[label] = value
		}
	}
	return typed
}

// A form is what one is filled in with.
type form struct {
	Action  string
	Values  url.Values
	Refusal *refusal // nil unless it was sent
}

// Form returns the form that posts to action: as it was sent if it was refused, and else with a record's values.
func (p page) Form(action string, record url.Values) form {
	if p.Refusal != nil && p.Refusal.Action == action {
		p.Refusal.IsShown = true
		return form{action, p.Refusal.Values, p.Refusal}
	}
	values := url.Values{fieldOnce: {rand.Text()}, fieldUser: {p.User}}
	for name, value := range record {
		values[name], values[shownPrefix+name] = value, value
	}
	return form{Action: action, Values: values}
}

// Hidden returns the fields that the user does not see.
func (f form) Hidden() url.Values {
	hidden := maps.Clone(f.Values)
	maps.DeleteFunc(hidden, func(name string, _ []string) bool { return labels[name] != "" })
	return hidden
}

// A field is one input of a form.
type field struct {
	Name, Label, Value string
	IsAtFault          bool
}

// Field returns one of the form's inputs.
func (f form) Field(name string) field {
	return field{name, labels[name], f.Values.Get(name), f.Refusal != nil && f.Refusal.Field == name}
}

func tripValues(t trips.Trip) url.Values {
	return url.Values{"title": {t.Title}, "start_date": {t.StartDate}, "end_date": {t.EndDate}, "notes": {t.Notes}}
}

func itemValues(i trips.Item) url.Values {
	return url.Values{
		"title": {i.Title}, "kind": {i.Kind}, "date": {i.Date}, "cost": {i.Cost}, "currency": {i.Currency}, "place": {i.Place}, "notes": {i.Notes},
	}
}

// edited returns a form field, or nil if the form lacks it or the user left it as the page showed it.
// Saving that too would undo what another user has changed since the page was loaded.
// A field that means nothing without others, as a cost without its currency, is saved whenever one of those is.
func edited(r *http.Request, name string, others ...string) *string {
	isChanged := func(name string) bool { return !slices.Equal(r.PostForm[name], r.PostForm[shownPrefix+name]) }
	if !r.PostForm.Has(name) || !isChanged(name) && !slices.ContainsFunc(others, isChanged) {
		return nil
	}
	return new(r.PostForm.Get(name))
}

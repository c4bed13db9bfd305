package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/usecase"
)

func (s *Site) listTrips(w http.ResponseWriter, r *http.Request) {
	number, err := strconv.Atoi(cmp.Or(r.FormValue("page"), "1"))
	if err != nil {
		renderProblem(w, r, http.StatusBadRequest, "page must be a number")
		return
	}
	page, err := usecase.ListTrips(s.service).Run(r.Context(), callerOf(r), usecase.ListTripsInput{Page: number})
	if err != nil {
		renderError(w, r, err)
		return
	}
	render(w, r, http.StatusOK, "trips.html", struct {
		trips.TripPage
		NewTrip trips.Trip
	}{TripPage: page})
}

func (s *Site) showTrip(w http.ResponseWriter, r *http.Request) {
	tripID := r.PathValue("trip")
	plan, err := usecase.ShowTrip(s.service).Run(r.Context(), callerOf(r), usecase.ShowTripInput{TripID: tripID})
	if err != nil {
		renderError(w, r, err)
		return
	}
	costs, err := usecase.CostSummary(s.service).Run(r.Context(), callerOf(r), usecase.CostSummaryInput{TripID: tripID})
	if err != nil {
		renderError(w, r, err)
		return
	}
	render(w, r, http.StatusOK, "trip.html", struct {
		trips.Itinerary
		Costs   trips.CostSummary
		NewItem trips.Item
	}{Itinerary: plan, Costs: costs})
}

func (s *Site) readMapsLink(w http.ResponseWriter, r *http.Request) {
	place, err := usecase.ReadMapsLink().Run(r.Context(), callerOf(r), usecase.ReadMapsLinkInput{Link: r.FormValue("link")})
	if err != nil {
		renderError(w, r, err)
		return
	}
	render(w, r, http.StatusOK, "place.html", place)
}

func (s *Site) createTrip(w http.ResponseWriter, r *http.Request) {
	trip, err := usecase.CreateTrip(s.service).Run(r.Context(), callerOf(r), usecase.CreateTripInput{
		Title:     r.PostFormValue("title"),
		StartDate: r.PostFormValue("start_date"),
		EndDate:   r.PostFormValue("end_date"),
		Notes:     r.PostFormValue("notes"),
	})
	redirect(w, r, err, tripPath(trip.ID))
}

func (s *Site) updateTrip(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.UpdateTrip(s.service).Run(r.Context(), callerOf(r), usecase.UpdateTripInput{
		TripID:    r.PathValue("trip"),
		Title:     edited(r, "title"),
		StartDate: edited(r, "start_date"),
		EndDate:   edited(r, "end_date"),
		Notes:     edited(r, "notes"),
	})
	backToTrip(w, r, err)
}

func (s *Site) addItem(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.AddItem(s.service).Run(r.Context(), callerOf(r), usecase.AddItemInput{
		TripID:   r.PathValue("trip"),
		Kind:     r.PostFormValue("kind"),
		Title:    r.PostFormValue("title"),
		Date:     r.PostFormValue("date"),
		Place:    r.PostFormValue("place"),
		Cost:     r.PostFormValue("cost"),
		Currency: r.PostFormValue("currency"),
		Notes:    r.PostFormValue("notes"),
	})
	backToTrip(w, r, err)
}

func (s *Site) changeItem(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.ChangeItem(s.service).Run(r.Context(), callerOf(r), usecase.ChangeItemInput{
		TripID:   r.PathValue("trip"),
		ItemID:   r.PathValue("item"),
		Kind:     edited(r, "kind"),
		Title:    edited(r, "title"),
		Date:     edited(r, "date"),
		Place:    edited(r, "place"),
		Cost:     edited(r, "cost"),
		Currency: edited(r, "currency"),
		Notes:    edited(r, "notes"),
	})
	backToTrip(w, r, err)
}

func (s *Site) removeItem(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.RemoveItem(s.service).Run(r.Context(), callerOf(r), usecase.RemoveItemInput{
		TripID: r.PathValue("trip"), ItemID: r.PathValue("item"), Title: r.PostFormValue("title"),
	})
	backToTrip(w, r, err)
}

func (s *Site) shareTrip(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.ShareTrip(s.service).Run(r.Context(), callerOf(r), usecase.ShareTripInput{
		TripID: r.PathValue("trip"), UserID: r.PostFormValue("user_id"), Role: trips.Role(r.PostFormValue("role")),
	})
	backToTrip(w, r, err)
}

func (s *Site) unshareTrip(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.UnshareTrip(s.service).Run(r.Context(), callerOf(r), usecase.UnshareTripInput{
		TripID: r.PathValue("trip"), UserID: r.PostFormValue("user_id"),
	})
	backToTrip(w, r, err)
}

// edited returns a form field, or nil if the form lacks it or the user left it as the page showed it.
// Saving that too would undo what another user has changed since the page was loaded.
func edited(r *http.Request, name string) *string {
	if !r.PostForm.Has(name) || slices.Equal(r.PostForm[name], r.PostForm["shown_"+name]) {
		return nil
	}
	return new(r.PostForm.Get(name))
}

func tripPath(id string) string { return "/trips/" + url.PathEscape(id) }

func backToTrip(w http.ResponseWriter, r *http.Request, err error) {
	redirect(w, r, err, tripPath(r.PathValue("trip")))
}

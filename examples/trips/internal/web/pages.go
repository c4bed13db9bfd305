package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/usecase"
)

func (s *Site) listTrips(w http.ResponseWriter, r *http.Request) {
	s.renderTrips(w, r, http.StatusOK, nil)
}

func (s *Site) renderTrips(w http.ResponseWriter, r *http.Request, status int, refused *refusal) {
	number, err := strconv.Atoi(cmp.Or(r.FormValue("page"), "1"))
	if err != nil {
		renderProblem(w, r, http.StatusBadRequest, "The page must be a number.")
		return
	}
	found, err := usecase.ListTrips(s.service).Run(r.Context(), callerOf(r), usecase.ListTripsInput{Page: number})
	if err != nil {
		renderError(w, r, err)
		return
	}
	render(w, r, status, "trips.html", found, refused)
}

func (s *Site) showTrip(w http.ResponseWriter, r *http.Request) {
	s.renderTrip(w, r, http.StatusOK, nil)
}

func (s *Site) renderTrip(w http.ResponseWriter, r *http.Request, status int, refused *refusal) {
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
	render(w, r, status, "trip.html", struct {
		trips.Itinerary
		Costs trips.CostSummary
	}{plan, costs}, refused)
}

func (s *Site) readMapsLink(w http.ResponseWriter, r *http.Request) {
	place, err := usecase.ReadMapsLink().Run(r.Context(), callerOf(r), usecase.ReadMapsLinkInput{Link: r.FormValue("link")})
	if err != nil {
		status, refused := explain(r, err)
		s.renderTrips(w, r, status, refused)
		return
	}
	render(w, r, http.StatusOK, "place.html", place, nil)
}

func (s *Site) createTrip(w http.ResponseWriter, r *http.Request) {
	trip, err := usecase.CreateTrip(s.service).Run(r.Context(), callerOf(r), usecase.CreateTripInput{
		Title:     r.PostFormValue("title"),
		StartDate: r.PostFormValue("start_date"),
		EndDate:   r.PostFormValue("end_date"),
		Notes:     r.PostFormValue("notes"),
	})
	if err != nil {
		status, refused := explain(r, err)
		s.renderTrips(w, r, status, refused)
		return
	}
	http.Redirect(w, r, tripPath(trip.ID), http.StatusSeeOther)
}

func (s *Site) updateTrip(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.UpdateTrip(s.service).Run(r.Context(), callerOf(r), usecase.UpdateTripInput{
		TripID:    r.PathValue("trip"),
		Title:     edited(r, "title"),
		StartDate: edited(r, "start_date", "end_date"),
		EndDate:   edited(r, "end_date", "start_date"),
		Notes:     edited(r, "notes"),
	})
	s.finishForm(w, r, err)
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
	s.finishForm(w, r, err)
}

func (s *Site) changeItem(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.ChangeItem(s.service).Run(r.Context(), callerOf(r), usecase.ChangeItemInput{
		TripID:   r.PathValue("trip"),
		ItemID:   r.PathValue("item"),
		Kind:     edited(r, "kind"),
		Title:    edited(r, "title"),
		Date:     edited(r, "date"),
		Place:    edited(r, "place"),
		Cost:     edited(r, "cost", "currency"),
		Currency: edited(r, "currency", "cost"),
		Notes:    edited(r, "notes"),
	})
	s.finishForm(w, r, err)
}

func (s *Site) removeItem(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.RemoveItem(s.service).Run(r.Context(), callerOf(r), usecase.RemoveItemInput{
		TripID: r.PathValue("trip"), ItemID: r.PathValue("item"), Title: r.PostFormValue("title"),
	})
	s.finishForm(w, r, err)
}

func (s *Site) shareTrip(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.ShareTrip(s.service).Run(r.Context(), callerOf(r), usecase.ShareTripInput{
		TripID: r.PathValue("trip"), UserID: r.PostFormValue("user_id"), Role: trips.Role(r.PostFormValue("role")),
	})
	s.finishForm(w, r, err)
}

func (s *Site) unshareTrip(w http.ResponseWriter, r *http.Request) {
	_, err := usecase.UnshareTrip(s.service).Run(r.Context(), callerOf(r), usecase.UnshareTripInput{
		TripID: r.PathValue("trip"), UserID: r.PostFormValue("user_id"),
	})
	s.finishForm(w, r, err)
}

// finishForm ends a form of a trip's page: it shows that again with the fault, or else sends the browser back to the trip.
func (s *Site) finishForm(w http.ResponseWriter, r *http.Request, err error) {
	if err != nil {
		status, refused := explain(r, err)
		s.renderTrip(w, r, status, refused)
		return
	}
	backToTrip(w, r)
}

func backToTrip(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, tripPath(r.PathValue("trip")), http.StatusSeeOther)
}

func tripPath(id string) string {
	if id == "" {
		return "/"
	}
	return "/trips/" + url.PathEscape(id)
}
